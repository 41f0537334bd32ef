// The first table: everyday work, each with its goal as a multiple of `node -e 0`.
import { hookWork } from "./hooks.mjs";
import { firstApply, showingStatus, switching, using } from "./work.mjs";

const ofSize = (size, prepare) => (bench) => prepare({ ...bench, size });

export const commands = [
  { name: "`use`, 60 resources", goal: 2, prepare: ofSize(60, using) },
  { name: "`use`, 600", goal: 2.5, prepare: ofSize(600, using) },
  { name: "`apply --blueprint`, 60, one target", goal: 3, prepare: ofSize(60, switching) },
  { name: "`apply --blueprint`, 600, one target", goal: 6, prepare: ofSize(600, switching) },
  { name: "`status`, 600", goal: 6, prepare: ofSize(600, showingStatus) },
  { name: "First `apply`, 600", goal: 20, prepare: ofSize(600, firstApply) },
  ...hookWork,
];
