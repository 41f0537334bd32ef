import { type Models, oneOf } from "@xcaf/adapter-kit";

export const models: Models = {
  aliases: { flagship: "gpt-6.3-astra", balanced: "gpt-6.2-sol", fast: "gpt-6-luna" },
  accepts: /^gpt-/,
};

export const effort = oneOf("model_reasoning_effort", ["low", "medium", "high", "xhigh", "max"]);
