import { renamedIfEdited } from "../items/identity.ts";
import { type QuestionChoice, shuffledQuestions } from "../items/select.ts";
import { questionName } from "../records/vocabulary.ts";
import { codeAskedAbout } from "../aggregate/rows.ts";
import { type Bank, taskOf } from "../tasks/all.ts";

/** One question, under the names that Inspect reads by default. */
export interface DatasetSample {
  /** The item and its wording, such as `a-001#0`. */
  id: string;
  input: string;
  /** The statement, `sim` or `não`, or the codes that are accepted, parted by spaces. */
  target: string;
  /** The same fields in every sample, as Hugging Face `datasets` requires. */
  metadata: Record<string, string | number | null>;
}

/** A bank's questions for another harness. With a `resposta` added, `importar` reads each back. */
export function datasetSamples(bank: Bank, choice?: QuestionChoice): DatasetSample[] {
  const { versao } = renamedIfEdited(bank);
  return shuffledQuestions(bank, choice).map(({ item, paraphrase, prompt }) => ({
    id: questionName(item.id, paraphrase),
    input: prompt,
    target: taskOf(item).expected(item),
    metadata: {
      item_id: item.id,
      parafrase: paraphrase,
      itens_versao: versao,
      dataset_versao: bank.dataset_versao,
      tarefa: item.tarefa,
      tipo: item.tipo,
      codigo: codeAskedAbout(item),
      etapa: item.estrato.etapa,
      modulo: item.estrato.modulo,
      componente: item.estrato.componente ?? null,
      triagem: item.verificacao_antivexame?.categoria ?? null,
      canario: bank.canario ?? null,
    },
  }));
}
