import { firstApply, showingStatus, switchingWith, using } from "../work.mjs";

const sizes = [600, 6000];

const uncached = (prepare) => (bench) => {
  const next = prepare(bench);
  return () => ({ ...next(), env: { XCAF_NO_CACHE: "1" } });
};

export const axes = [
  { name: "Resources: first `apply`", sizes, prepare: firstApply },
  { name: "Resources: `apply --blueprint`", sizes, prepare: uncached(switchingWith()) },
  { name: "Resources: `status`", sizes, prepare: uncached(showingStatus) },
  { name: "Resources: `use`", sizes, prepare: uncached(using) },
];
