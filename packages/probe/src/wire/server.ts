import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Offered, Scripted } from "@xcaf/core";
import { anthropicMessages } from "./anthropic-messages.js";
import { googleGenai } from "./google-genai.js";
import { openaiChat } from "./openai-chat.js";
import { openaiResponses } from "./openai-responses.js";
import { type Protocol, type Reply, textIn } from "./protocol.js";

export const PROTOCOLS: Record<Scripted["protocol"], Protocol> = {
  "anthropic-messages": anthropicMessages,
  "openai-responses": openaiResponses,
  "openai-chat": openaiChat,
  "google-genai": googleGenai,
};

/** One request, as text. */
export interface Sent {
  /** The whole request. */
  text: string;
  prompts: string;
  offered: Offered;
  /** Every tool result, oldest first. */
  results: string[];
  /** The newest tool result. */
  result: string;
}

function readRequest(protocol: Protocol, body: never): Sent {
  const { prompts, offered, results } = protocol.parse(body);
  const texts = results.map(textIn);
  return { text: textIn(body), prompts: textIn(prompts), offered, results: texts, result: texts.at(-1) ?? "" };
}

/** Serves a protocol on a free loopback port. */
export async function serve(name: Scripted["protocol"], answer: (sent: Sent) => Promise<Reply>) {
  const protocol = PROTOCOLS[name];
  const server = createServer(async (request, response) => {
    try {
      if (request.method !== "POST" || !protocol.serves(request.url?.split("?")[0] ?? "")) {
        response.writeHead(404).end("{}");
        return;
      }
      const body = (await json(request)) as never;
      const reply = await answer(readRequest(protocol, body));
      const events = protocol.respond(reply, randomBytes(8).toString("hex"), body);
      response.writeHead(200, { "content-type": "text/event-stream" }).end(events);
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: `${error}` } }));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
