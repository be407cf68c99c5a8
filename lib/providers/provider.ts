// shim
export type { Reply, StopReason, ToolCall, ToolDefinition, ToolResult, Turn } from "./target.ts";
