import type { Adapter, Output, Rendering } from "@xcaf/adapter-kit";

export const hookSupport: Adapter["supports"] = {
  hooks: {
    level: "dropped",
    why: "Its hooks are plugins in JavaScript, which can go in xcaf/provider/opencode/plugins/.",
  },
};

export const hookOutputs = (_: Rendering): Output[] => [];
