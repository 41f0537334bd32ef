export { type BoundaryOptions, type BoundaryResult, boundary } from "./commands/boundary.js";
export { type ProbeOptions, type ProbeResult, probe } from "./commands/probe.js";
export { type VerifyOptions, type VerifyResult, verify } from "./commands/verify.js";
