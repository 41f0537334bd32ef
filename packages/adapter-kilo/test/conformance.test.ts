import adapter from "@xcaf/adapter-kilo";
import { conformance } from "@xcaf/adapter-kit/testing";
import { test } from "vitest";

conformance(test, adapter);
