import { conformance } from "@xcaf/adapter-kit/testing";
import adapter from "@xcaf/adapter-qwen";
import { test } from "vitest";

conformance(test, adapter);
