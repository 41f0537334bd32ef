import adapter from "@xcaf/adapter-cline";
import { conformance } from "@xcaf/adapter-kit/testing";
import { test } from "vitest";

conformance(test, adapter);
