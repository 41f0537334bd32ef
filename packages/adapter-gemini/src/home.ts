/** The user's own Gemini CLI folder. A relative path is from the user's home. */
export const geminiHome = (env: Record<string, string | undefined>): string =>
  `${env.GEMINI_CLI_HOME ? `${env.GEMINI_CLI_HOME}/` : ""}.gemini`;
