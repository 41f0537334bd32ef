/** Qwen Code sets this in its agent's shell, which is a terminal with nobody at it. */
const AGENT_TERMINAL = "QWEN_CODE";

/** Whether someone could answer a question. */
export const hasUser = (): boolean => process.stdout.isTTY && process.stdin.isTTY && !process.env[AGENT_TERMINAL];
