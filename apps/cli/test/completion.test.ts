import { execFileSync, spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { describe, expect, test } from "vitest";
import { agent, cli, IS_WINDOWS, onDisk, stages } from "../../../tests/support/cli.js";

// Each prints the candidates for $LINE. zsh completes only on a terminal, so its script gets a `compadd` that prints.
const SHELLS = {
  bash: [
    "--norc",
    "-c",
    `eval "$(xcaf completion bash)"; read -ra COMP_WORDS <<< "$(sed 's/=/ = /' <<< "$LINE")"; [[ $LINE == *" " ]] && COMP_WORDS+=(""); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _xcaf; printf '%s\\n' "\${COMPREPLY[@]}"`,
  ],
  zsh: [
    "-fc",
    `compdef() {}; compadd() { print -rl "$@" }; eval "$(xcaf completion zsh)"; words=("\${(@s: :)LINE}"); CURRENT=$#words; _xcaf`,
  ],
  fish: ["--no-config", "-c", "xcaf completion fish | source; complete -C $LINE"],
  pwsh: [
    "-NoProfile",
    "-Command",
    "xcaf completion powershell | Out-String | Invoke-Expression; (TabExpansion2 $env:LINE $env:LINE.Length).CompletionMatches.CompletionText",
  ],
};

// zsh and fish quote a candidate themselves, as they insert it.
const ODD_NAME = { bash: String.raw`x\$\(touch\ x\)`, pwsh: "'x$(touch x)'" };

describe.each(Object.keys(SHELLS))("%s completes", (shell) => {
  test.skipIf(IS_WINDOWS || spawnSync(shell, ["--version"]).error).each([
    ["ap", "apply"],
    ["apply --blueprint ", "a b base"],
    ["apply --blueprint b", "b base"],
    ["apply --blueprint=ba", shell === "bash" ? "base" : "--blueprint=base"],
    ["apply --swi", "--switching"],
    ["registry p", "prune"],
    ["explain x", ODD_NAME[shell] ?? "x$(touch x)"],
  ])("%j", (line, expected) => {
    const project = onDisk({ ...stages(), "odd.xcaf": agent("x$(touch x)") });
    project.link("../bin/xcaf", cli);
    const PATH = project.at("../bin") + delimiter + process.env.PATH;
    const options = { cwd: project.root, env: { PATH, HOME: project.at("../home"), LINE: `xcaf ${line}` } };
    const candidates = `${execFileSync(shell, SHELLS[shell], options)}`.trim().split("\n");
    expect([candidates.sort().join(" "), project.has("x")]).toEqual([expected, false]);
  });
});
