import { Failure } from "../../../domain/failure";
import { schema } from "../../../domain/input-schema";
import { type AgentTool, always } from "./agent-tool";

const { string, boolean, array, object } = schema;

const MOST_QUESTIONS = 4;

interface Asked {
  question: string;
  header?: string;
  options?: { label: string; detail?: string; recommended?: boolean }[];
  multiSelect?: boolean;
  freeText?: boolean;
}

const OPTION = object({ label: string(), detail: string(), recommended: boolean() }, "label");

export const askUser: AgentTool = {
  name: "ask_user",
  description: "Asks up to 4 questions, only on what you cannot find out or decide.",
  inputSchema: object(
    {
      questions: array(
        object(
          { question: string(), header: string(), options: array(OPTION), multiSelect: boolean(), freeText: boolean() },
          "question",
        ),
      ),
    },
    "questions",
  ),
  isOffered: ({ canAsk }) => canAsk,
  isExclusive: always,
  async run({ questions }: { questions: Asked[] }, { ask }) {
    if (questions.length === 0 || questions.length > MOST_QUESTIONS)
      throw new Failure("tool-input-invalid", `Ask 1 to ${MOST_QUESTIONS} questions.`);
    const lines: string[] = [];
    for (const { question, header, options = [], multiSelect, freeText = true } of questions) {
      const choices = options.length > 0 ? options.map((option, at) => ({ key: String(at), ...option })) : undefined;
      const answer = await ask({
        prompt: header ? `${header}: ${question}` : question,
        kind: choices ? "select" : "text",
        options: choices,
        multiSelect,
        freeText: freeText || !choices,
      });
      lines.push(`${question}\n${answer ? `Answer: ${answer}` : "The user skipped this. Use your own judgement."}`);
    }
    return { text: lines.join("\n\n") };
  },
};
