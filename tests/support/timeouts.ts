// These catch a hang, and say nothing of speed: leave room for a slow machine.
export const UNIT_TIMEOUT_MS = 120_000;
/** A whole probe of a real runtime takes minutes. */
export const WIRE_TIMEOUT_MS = 600_000;
