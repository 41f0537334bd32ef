import { type Output, type Rendering, spotOf } from "@xcaf/adapter-kit";

/** Codex reads a file with one of its fallback names only where there is no AGENTS.md. */
export function checkFallbackFiles(rendering: Rendering): Output[] {
  const { settings, contexts, rules } = rendering.input;
  const names: unknown[] = [settings?.native.project_doc_fallback_filenames].flat();
  const hasUsualFile = [...contexts, ...rules].some(({ output }) => output === undefined);
  for (const context of contexts.filter(({ output }) => output && hasUsualFile && names.includes(output))) {
    spotOf(rendering, context, ["output"]).warn(
      `It does not read ${context.output} beside the AGENTS.md that holds its other texts. Remove this \`output\`.`,
    );
  }
  return [];
}
