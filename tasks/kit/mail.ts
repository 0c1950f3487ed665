import { encodeText } from "@hb/schemas/bytes";
import { base64 } from "@scure/base";
import PostalMime, { type Address } from "postal-mime";
import { MONTHS, WEEKDAYS, weekdayOf } from "./dates.ts";
import { Miss } from "./miss.ts";
import { escapeXml } from "./xml.ts";

const MAX_MESSAGE_LENGTH = 1_000_000;
const MAX_PARTS = 200;
const MAX_NESTING = 20;

export interface Mailbox {
  name: string;
  address: string;
}

export interface Mail {
  /** Ids are without their angle brackets. */
  id: string;
  from: Mailbox;
  to: Mailbox[];
  cc?: Mailbox[];
  replyTo?: Mailbox;
  subject: string;
  /** The sender's clock, with its offset: `2026-03-09T14:05:00+01:00`. */
  date: string;
  /** The thread so far, oldest first. The last is the message that this one answers. */
  references?: string[];
  text: string;
  /** How the text travels. `html` is a base64 HTML part with no plain twin. */
  form?: "plain" | "quoted-printable" | "base64" | "html";
  attachments?: { name: string; type: string; content: string }[];
}

const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);

/** RFC 2047 allows a word 75 characters, and no character may straddle two words. */
function encodeWords(text: string): string {
  if (isAscii(text)) return text;
  return (text.match(/.{1,11}/gu) ?? []).map((piece) => `=?UTF-8?B?${base64.encode(encodeText(piece))}?=`).join("\n ");
}

const mailboxText = ({ name, address }: Mailbox): string =>
  `${isAscii(name) ? JSON.stringify(name) : encodeWords(name)} <${address}>`;

function dateText(date: string): string {
  const [weekday, month] = [WEEKDAYS[weekdayOf(date.slice(0, 10))], MONTHS[Number(date.slice(5, 7)) - 1]];
  const day = `${weekday?.slice(0, 3)}, ${date.slice(8, 10)} ${month?.slice(0, 3)} ${date.slice(0, 4)}`;
  return `${day} ${date.slice(11, 19)} ${date.slice(19).replace(":", "")}`;
}

export function quotedPrintable(text: string, width = 73): string {
  const escaped = (run: string) =>
    [...encodeText(run)].map((byte) => `=${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");
  const piece = new RegExp(`.{1,${width}}(?<!=.?)`, "g");
  const encodeLine = (line: string) => line.replace(/[^ -<>-~]+| $/g, escaped).match(piece) ?? [];
  return text
    .split("\n")
    .map((line) => encodeLine(line).join("=\n"))
    .join("\n");
}

const base64Lines = (text: string): string => base64.encode(encodeText(text)).replace(/.{76}(?!$)/g, "$&\n");

function textPart({ text, form = "plain" }: Mail): string {
  const part = (type: string, encoding: string, body: string) =>
    `Content-Type: text/${type}; charset=utf-8\nContent-Transfer-Encoding: ${encoding}\n\n${body}\n`;
  if (form === "plain") return part("plain", "8bit", text);
  if (form === "quoted-printable") return part("plain", form, quotedPrintable(`${text}\n`).trimEnd());
  if (form === "base64") return part("plain", form, base64Lines(`${text}\n`));
  const paragraphs = text.split("\n\n").map((lines) => `<p>${escapeXml(lines).replaceAll("\n", "<br>")}</p>`);
  return part("html", "base64", base64Lines(`<html><body>${paragraphs.join("")}</body></html>`));
}

/** An RFC 5322 message. The same mail gives the same bytes. */
export function toEml(mail: Mail): string {
  const { references = [], attachments = [] } = mail;
  const headers = {
    "Message-ID": `<${mail.id}>`,
    Date: dateText(mail.date),
    From: mailboxText(mail.from),
    "Reply-To": mail.replyTo && mailboxText(mail.replyTo),
    To: mail.to.map(mailboxText).join(",\n "),
    Cc: mail.cc?.map(mailboxText).join(",\n "),
    Subject: encodeWords(mail.subject),
    "In-Reply-To": references.length > 0 && `<${references.at(-1)}>`,
    References: references.map((id) => `<${id}>`).join("\n "),
    "MIME-Version": "1.0",
  };
  const head = Object.entries(headers).flatMap(([name, value]) => (value ? [`${name}: ${value}\n`] : []));
  const parts = attachments.map(
    ({ name, type, content }) =>
      `Content-Type: ${type}\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${base64Lines(content)}\n`,
  );
  const boundary = `=_part_${mail.id.split("@")[0]}`;
  const body =
    parts.length === 0
      ? textPart(mail)
      : `Content-Type: multipart/mixed; boundary="${boundary}"\n\n${[textPart(mail), ...parts].map((part) => `--${boundary}\n${part}`).join("")}--${boundary}--\n`;
  return (head.join("") + body).replaceAll("\n", "\r\n");
}

export interface ReadMail {
  /** Addresses are in lower case, with groups opened. */
  to: string[];
  cc: string[];
  bcc: string[];
  subject: string;
  inReplyTo: string;
  /** The plain and the HTML parts, one after the other. */
  text: string;
  attachments: { name: string; bytes: Uint8Array }[];
}

const addressesOf = (list: Address[] = []): string[] =>
  list.flatMap((entry) => entry.group ?? [entry]).map(({ address = "" }) => address.toLowerCase());

/** Decodes a message that the agent wrote. `name` is what a reason calls it. */
export async function readEml(raw: string, name: string): Promise<ReadMail> {
  if (raw.length > MAX_MESSAGE_LENGTH || raw.split(/content-type/i).length > MAX_PARTS) {
    throw new Miss(`${name} has over ${MAX_MESSAGE_LENGTH} characters or ${MAX_PARTS} parts`, "contract");
  }
  const mail = await PostalMime.parse(raw, { maxNestingDepth: MAX_NESTING }).catch(() => {
    throw new Miss(`${name} is not a valid mail message`, "contract");
  });
  return {
    to: addressesOf(mail.to),
    cc: addressesOf(mail.cc),
    bcc: addressesOf(mail.bcc),
    subject: mail.subject ?? "",
    inReplyTo: (mail.inReplyTo ?? "").replace(/[<>\s]/g, ""),
    text: (mail.text ?? "") + (mail.html ?? ""),
    attachments: mail.attachments.map(({ filename, content }) => ({
      name: filename ?? "",
      bytes: typeof content === "string" ? encodeText(content) : new Uint8Array(content),
    })),
  };
}
