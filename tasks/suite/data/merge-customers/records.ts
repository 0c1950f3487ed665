import type { Cells } from "../../../kit/answer-table.ts";
import { toCsv } from "../../../kit/csv.ts";
import type { Files } from "../../../kit/workspace.ts";

export const SOURCES = ["crm", "shop", "helpdesk"] as const;
export type Source = (typeof SOURCES)[number];

export interface CustomerRecord {
  id: string;
  source: Source;
  name: string;
  /** `email` and `phone` are standard forms, and empty where the record has none that is usable. */
  email: string;
  phone: string;
  typedEmail: string;
  typedPhone: string;
  born: string;
  verified: boolean;
  created: string;
  updated: string;
}

export interface Survivorship {
  master: "oldest" | "newest";
  phoneOrder: Source[];
}

const latestFirst = (field: "created" | "updated") => (a: CustomerRecord, b: CustomerRecord) =>
  Date.parse(b[field]) - Date.parse(a[field]);

/** What one person's records merge to. */
export function survivorOf(records: readonly CustomerRecord[], rules: Survivorship): Cells {
  const recent = records.toSorted(latestFirst("updated"));
  const withEmail = recent.filter((record) => record.email);
  const phones = rules.phoneOrder.flatMap((source) =>
    recent.filter((record) => record.source === source && record.phone),
  );
  return {
    master: records.toSorted(latestFirst("created")).at(rules.master === "oldest" ? -1 : 0)?.id ?? "",
    email: (withEmail.find((record) => record.verified) ?? withEmail[0])?.email ?? "",
    phone: phones[0]?.phone ?? "",
  };
}

const dayFirst = (day: string) => day.split("-").reverse().join("/");
const monthFirst = (day: string) => day && `${day.slice(5, 7)}/${day.slice(8)}/${day.slice(0, 4)}`;

/** Each system's export, in its own format. */
export function exportsOf(records: readonly CustomerRecord[]): Files {
  const from = (source: Source) => records.filter((record) => record.source === source);
  const crm = from("crm").map((record) => ({
    ContactId: record.id,
    FullName: record.name,
    Email: record.typedEmail,
    EmailConfirmed: record.verified ? "Y" : "N",
    Phone: record.typedPhone,
    BirthDate: dayFirst(record.born),
    Created: dayFirst(record.created),
    Modified: dayFirst(record.updated),
  }));
  const shop = from("shop").map((record) => ({
    id: record.id,
    name: record.name,
    contact: { email: record.typedEmail || null, verified: record.verified, phone: record.typedPhone || null },
    dob: record.born || null,
    created_at: Date.parse(record.created) / 1000,
    updated_at: Date.parse(record.updated) / 1000,
  }));
  const helpdesk = from("helpdesk").map((record) => ({
    requester: record.id,
    name: record.name.split(" ").reverse().join(", "),
    mail: record.typedEmail,
    tel: record.typedPhone,
    birthday: monthFirst(record.born),
    first_seen: monthFirst(record.created),
    last_edit: monthFirst(record.updated),
  }));
  return {
    "exports/crm.csv": toCsv(
      ["ContactId", "FullName", "Email", "EmailConfirmed", "Phone", "BirthDate", "Created", "Modified"],
      crm,
    ),
    "exports/shop.jsonl": shop.map((account) => `${JSON.stringify(account)}\n`).join(""),
    "exports/helpdesk.tsv": toCsv(
      ["requester", "name", "mail", "tel", "birthday", "first_seen", "last_edit"],
      helpdesk,
      { delimiter: "\t" },
    ),
  };
}
