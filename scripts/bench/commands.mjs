// The first table: everyday work, each with its goal as a multiple of `node -e 0`.
import { hookWork } from "./hooks.mjs";
import { afterAnEdit, applyingAgain, firstApply, showingStatus, switchingWith, using } from "./work.mjs";

const ofSize = (size, prepare) => (bench) => prepare({ ...bench, size });

const switching = switchingWith("--target=claude");

export const commands = [
  { name: "`use`, 60 resources", goal: 2, prepare: ofSize(60, using) },
  { name: "`use`, 600", goal: 2.5, prepare: ofSize(600, using) },
  { name: "`apply --blueprint`, 60, one target", goal: 3, prepare: ofSize(60, switching) },
  { name: "`apply --blueprint`, 600, one target", goal: 6, prepare: ofSize(600, switching) },
  { name: "`apply --blueprint`, 600, three targets", prepare: ofSize(600, switchingWith()) },
  { name: "`apply` with nothing to do, 600", prepare: ofSize(600, applyingAgain) },
  { name: "`status`, 600", goal: 6, prepare: ofSize(600, showingStatus) },
  { name: "First `apply`, 600", goal: 20, prepare: ofSize(600, firstApply) },
  { name: "After an edit: `use`, 600", prepare: ofSize(600, afterAnEdit(using)) },
  { name: "After an edit: `apply --blueprint`, 600, one target", prepare: ofSize(600, afterAnEdit(switching)) },
  { name: "After an edit: `apply`, 600", prepare: ofSize(600, afterAnEdit(applyingAgain)) },
  ...hookWork,
];
