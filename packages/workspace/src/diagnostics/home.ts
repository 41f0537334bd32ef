import { catalogue } from "@xcaf/core/internal";

/** What can go wrong with the variables that move a runtime's user level. */
export const homeProblems = catalogue({
  HOME_VARIABLE_INVALID: [
    "error",
    (variable: string, value: string, why: string) => [
      `${variable} is "${value}", ${why}.`,
      "Set it to a folder's absolute path, or unset it.",
    ],
  ],
  OTHER_FOLDER_KEPT: [
    "warning",
    (runtime: string, folder: string, how: string) => [
      `xcaf has also written ${runtime}'s files in ${folder}, which this environment does not use. They stay as they are.`,
      `To update or remove them, run \`xcaf apply --global\` or \`xcaf clean --global\` ${how}.`,
    ],
  ],
});
