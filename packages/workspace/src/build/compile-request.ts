import type { Adapter } from "@xcaf/core";
import { compileInDetail, type DetailedBuild } from "@xcaf/core/internal";
import type { Request } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { loadAdapters } from "./adapters.js";

export interface CompiledRequest extends DetailedBuild {
  adapters: Adapter[];
}

export async function compileRequest(workspace: Workspace, request: Request): Promise<CompiledRequest> {
  const { project, catalog, scope } = workspace;
  const { blueprint, switching, compiled, unlisted } = request;
  const adapters = await loadAdapters(workspace, compiled);
  const options = { adapters, targetNames: catalog.names, blueprint, switching, scope };
  return { ...compileInDetail(project, options, unlisted), adapters };
}
