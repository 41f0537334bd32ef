/** In a module of its own, which the CLI leaves out of its bundle: cached code cannot call `import()`. */
export const importModule = (url: string): Promise<{ default?: unknown }> => import(/* @vite-ignore */ url);
