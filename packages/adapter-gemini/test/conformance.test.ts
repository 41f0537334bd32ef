import adapter from "@xcaf/adapter-gemini";
import { conformance } from "@xcaf/adapter-kit/testing";
import { test } from "vitest";

conformance(test, adapter);
