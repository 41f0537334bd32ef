// `pnpm xcaf ...`: runs the CLI of this checkout in the caller's folder, and builds it first if need be.
import { pathToFileURL } from "node:url";
import { cli, ensureBuilt } from "./build.mjs";

ensureBuilt();
process.chdir(process.env.INIT_CWD ?? ".");
await import(pathToFileURL(cli).href);
