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
  result: string;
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
      const { prompts, offered, result } = protocol.parse(body);
      const reply = await answer({ text: textIn(body), prompts: textIn(prompts), offered, result: textIn(result) });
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
