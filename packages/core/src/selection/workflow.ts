import { stringify } from "yaml";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { projectProblems } from "../diagnostics/project.js";
import { describe } from "../model/kinds.js";
import { sortBy } from "../util/collections.js";
import type { Command, Rule, Selection, Skill, Workflow } from "./types.js";

export const LOWERING_STRATEGIES = ["rule-plus-skill", "prompt-file", "custom-command"];

type Step = Workflow["steps"][number];
type Lowered = Skill | Rule | Command;

const paragraphs = (...parts: (string | undefined)[]) =>
  parts
    .map((part) => part?.trim())
    .filter(Boolean)
    .join("\n\n");

function stepId(workflow: Workflow, { name }: Step, index: number): string {
  const slug = name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  return [workflow.name, String(index + 1).padStart(2, "0"), slug].filter(Boolean).join("-");
}

const useSkill = (name: string | undefined) => name && `Run the \`${name}\` skill.`;

const partOf = ({ origin, quiet }: Workflow) => ({ origin, quiet, assets: [], native: {}, provider: {} });

function mainSkill(workflow: Workflow, body: string): Skill {
  const { name, description = `Runs the ${name} workflow.`, assets, native, output } = workflow;
  return { ...partOf(workflow), kind: "skill", name, description, body, assets, native, output };
}

function stepSkill(workflow: Workflow, step: Step, index: number): Skill {
  return {
    ...partOf(workflow),
    kind: "skill",
    name: stepId(workflow, step, index),
    description: step.description ?? `Step ${index + 1} of the ${workflow.name} workflow: ${step.name}.`,
    body: paragraphs(useSkill(step.skill), step.instructions ?? step.description),
  };
}

function pointerRule(workflow: Workflow, body: string): Rule {
  const globs = workflow.activation?.filter((entry) => entry !== "always") ?? [];
  const scope =
    globs.length > 0 ? { activation: "path-glob" as const, paths: globs } : { activation: "always" as const };
  const { name, description } = workflow;
  return { ...partOf(workflow), ...scope, kind: "rule", name: `${name}-workflow`, description, body };
}

function asRuleAndSkills(workflow: Workflow): Lowered[] {
  const skills = workflow.steps.map((step, index) => stepSkill(workflow, step, index));
  const provenance = {
    "compiled-from": "workflow",
    "workflow-name": workflow.name,
    "step-order": workflow.steps.map(({ name }) => name),
    "step-skills": skills.map(({ name }) => name),
  };
  const order = skills.map(({ name }, index) => `${index + 1}. \`${name}\``).join("\n");
  const body = paragraphs(
    `\`\`\`yaml\n${stringify({ "x-xcaffold": provenance })}\`\`\``,
    `For the ${workflow.name} workflow, run these skills in order:`,
    order,
  );
  const holderOfAssets = workflow.assets.length > 0 ? [mainSkill(workflow, body)] : [];
  return [pointerRule(workflow, body), ...skills, ...holderOfAssets];
}

const sections = ({ steps }: Workflow) =>
  paragraphs(...steps.map((step) => paragraphs(`## ${step.name}`, useSkill(step.skill), step.instructions)));

function asCommand(workflow: Workflow): Lowered[] {
  const { name, description, native, output } = workflow;
  return [{ ...partOf(workflow), kind: "command", name, description, native, output, body: sections(workflow) }];
}

function asOrchestrator(workflow: Workflow): Lowered[] {
  const outline = workflow.steps.map((step, index) =>
    paragraphs(
      `## ${index + 1}. ${step.name}`,
      step.description,
      useSkill(step.skill ?? stepId(workflow, step, index)),
      step.skill && step.instructions,
    ),
  );
  const ownSkills = workflow.steps.flatMap((step, index) => (step.skill ? [] : stepSkill(workflow, step, index)));
  return [mainSkill(workflow, paragraphs(`# ${workflow.name}`, ...outline)), ...ownSkills];
}

function lower(workflow: Workflow): Lowered[] {
  const strategy = workflow.provider["lowering-strategy"];
  if (strategy === "rule-plus-skill") return asRuleAndSkills(workflow);
  // A command is one file, so a workflow that has artifacts stays a skill.
  if (strategy && workflow.assets.length === 0) return asCommand(workflow);
  const isChain = workflow.steps.some((step) => step.skill);
  const skills = isChain ? asOrchestrator(workflow) : [mainSkill(workflow, sections(workflow))];
  if (!workflow.activation?.length) return skills;
  return [...skills, pointerRule(workflow, `Follow the ${workflow.name} workflow. ${useSkill(workflow.name)}`)];
}

/** Rewrites workflows as skills, commands and rules, for a runtime that has no workflows of its own. */
export function lowerWorkflows(selection: Selection, report: Diagnostic[]): Selection {
  if (selection.workflows.length === 0) return selection;
  const all = new Map<string, Lowered>();
  for (const resource of [...selection.skills, ...selection.rules, ...selection.commands])
    all.set(describe(resource), resource);
  for (const workflow of selection.workflows) {
    const parts = lower(workflow);
    const at = workflow.origin.at(["name"]);
    report.push(buildProblems.WORKFLOW_LOWERED(at, workflow.name, parts.map(describe).join(", ")));
    for (const part of parts) {
      const taken = all.get(describe(part))?.origin.at().file;
      if (taken)
        report.push(projectProblems.DEFINED_TWICE(at, `The ${describe(part)}, which this workflow becomes,`, taken));
      else all.set(describe(part), part);
    }
  }
  const sorted = sortBy(all.values(), ({ name }) => name);
  return {
    ...selection,
    workflows: [],
    skills: sorted.filter((part) => part.kind === "skill"),
    rules: sorted.filter((part) => part.kind === "rule"),
    commands: sorted.filter((part) => part.kind === "command"),
  };
}
