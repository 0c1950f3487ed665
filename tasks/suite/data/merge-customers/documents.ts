import type { Survivorship } from "./records.ts";

export const rulebook = ({ master, phoneOrder }: Survivorship, dotless: string) => `# Merging customers

## Standard forms

- **Email:** trimmed, in lower case, without any \`+tag\`. At ${dotless}, and nowhere else, dots before the @ mean nothing and are removed.
- **Phone:** the ten digits of the UK number, without +44, 0044 or the leading 0.
- What staff type to get past a required field counts as empty: \`n/a\`, any address at none.example or nomail.example,
  and a phone whose ten digits are all the same.

## Matching

Two records are the same person if they have the same email, or the same phone and the same date of birth. An empty
value matches nothing, and a name proves nothing. Matches chain: if A is B and B is C, all three are one person.

The data steward's notes overrule all of this. Her latest word on a case stands; where she has
made no ruling, or has taken it back and made no other, the rules above decide.

## What survives

| field | from the person's records |
|---|---|
| master | the id of the ${master}, by date of creation |
| email | that of the most recently changed record with a verified email; failing that, of the most recently changed one with any. The helpdesk verifies none |
| phone | from ${phoneOrder.join(", failing that ")}; within a system, from the most recently changed record that has one |
`;
