import { flag, type Headless, type Runtime, type Scripted } from "@xcaf/adapter-kit/runtime";

// `acme` takes a prompt on stdin, and ends with a line of JSON like this one.
interface Result {
  session?: string;
  answer?: string;
}

// For `dispatch`: how to start one run, and how to read what it printed.
const headless: Headless = {
  can: {},
  launch: ({ prompt, resume }) => ({ args: flag("--resume", resume), stdin: prompt }),
  outcome(events) {
    const { session, answer } = (events.at(-1) ?? {}) as Result;
    return { sessionId: session, message: answer };
  },
};

// For `probe` and `verify`: how to point Acme at xcaf's scripted model, and the calls that this model can make.
const scripted: Scripted = {
  protocol: "openai-chat",
  prepare: ({ url }) => ({ env: { ACME_BASE_URL: url } }),
  calls: {
    shell: (command) => ({ name: "shell", input: { command } }),
    read: (path) => ({ name: "read", input: { path } }),
    spawn: ({ agent, prompt }) => ({ name: "spawn", input: { agent, prompt } }),
  },
};

export default { bin: "acme", headless, scripted } satisfies Runtime;
