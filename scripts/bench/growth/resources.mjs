import { firstApply } from "../work.mjs";

export const axes = [{ name: "Resources: first `apply`", sizes: [600, 6000], prepare: firstApply }];
