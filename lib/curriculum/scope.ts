import type { Scope } from "../records/bank.ts";
import type { Stage, Stratum } from "../records/vocabulary.ts";
import type { AnswerKey, Learning } from "./answer_key.ts";
import type { ParsedCode } from "./code.ts";

export const STAGE_NAMES: Readonly<Record<Stage, string>> = {
  EI: "Educação Infantil",
  EF: "Ensino Fundamental",
  EM: "Ensino Médio",
};

/** The official names of the fields, subjects and areas. `EF` means one thing in each stage. */
export const COMPONENT_NAMES: Readonly<Record<Stage, Readonly<Record<string, string>>>> = {
  EI: {
    EO: "O eu, o outro e o nós",
    CG: "Corpo, gestos e movimentos",
    TS: "Traços, sons, cores e formas",
    EF: "Escuta, fala, pensamento e imaginação",
    ET: "Espaços, tempos, quantidades, relações e transformações",
    CO: "Computação",
  },
  EF: {
    AR: "Arte",
    CI: "Ciências",
    EF: "Educação Física",
    ER: "Ensino Religioso",
    GE: "Geografia",
    HI: "História",
    LI: "Língua Inglesa",
    LP: "Língua Portuguesa",
    MA: "Matemática",
    CO: "Computação",
  },
  EM: {
    LGG: "Linguagens e suas Tecnologias",
    MAT: "Matemática e suas Tecnologias",
    CNT: "Ciências da Natureza e suas Tecnologias",
    CHS: "Ciências Humanas e Sociais Aplicadas",
    LP: "Língua Portuguesa",
    CO: "Computação",
  },
};

/** The stratum that an item about this code belongs to. */
export function stratumOf(code: ParsedCode): Stratum {
  return { etapa: code.stage, modulo: code.module, componente: code.component };
}

/** Whether a subject or area, or none in particular, takes in a code's. LGG includes LP. */
export function coversComponent(wanted: string | undefined, component: string): boolean {
  return wanted === undefined || wanted === component || (wanted === "LGG" && component === "LP");
}

/** Whether a code falls in a scope. A span counts for each year it covers. */
export function isInScope(code: ParsedCode, scope: Scope): boolean {
  return code.stage === scope.etapa && code.module === scope.modulo &&
    coversComponent(scope.componente, code.component) &&
    (scope.ano === undefined || code.years.includes(scope.ano));
}

/** The learnings of a scope, sorted by code. */
export function learningsInScope(key: AnswerKey, scope: Scope): Learning[] {
  return key.learnings.filter((learning) => isInScope(learning, scope));
}
