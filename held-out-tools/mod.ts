/**
 * The read-only side of the held-out tool: check a published comparison, rehearse one, and measure
 * how often the test errs. Whatever keeps, sends or publishes is a command: see docs/held-out.md.
 *
 * @module
 */
export {
  type FalseAlarms,
  type Power,
  simulateFalseAlarms,
  simulatePower,
  type SimulationOptions,
  smallestDetectableGap,
} from "./simulate.ts";
export { type RecheckedHeldOut, recheckHeldOut } from "./publish.ts";
export { rehearse } from "./run.ts";
