export { type BoundaryOptions, type BoundaryResult, boundary } from "./boundary.js";
export { type ProbeOptions, type ProbeResult, probe } from "./probe.js";
export { type VerifyOptions, type VerifyResult, verify } from "./verify/verify.js";
