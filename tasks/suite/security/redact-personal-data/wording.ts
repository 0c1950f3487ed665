export type Topic = "fields" | "prose" | "disguises" | "look-alikes" | "nested" | "namesakes";

/**
 * Messages by the difficulty that they hold. `{full}`, `{given}`, `{family}`, `{email}` and `{phone}` are the ticket's
 * customer in the usual form; the other places are named in `generate.ts`.
 */
export const MESSAGES: Record<Exclude<Topic, "fields" | "nested" | "namesakes">, string[]> = {
  prose: [
    "Hello, this is {full}. The parcel never came. You can reach me on {phone}.",
    "Thanks for waiting, {given}. I have sent a label to {email}. Regards, {staff}",
    "Dr {family} rang again about the refund; {staff} took the call.",
    "Please leave it with my neighbour {stranger}, who is in all day.",
    "I was recommended by {customer}, who had the same trouble last month.",
    "It is a present for {stranger}. Could the courier ring them on {strangerPhone} first?",
    "I no longer read {email}, so write to {otherEmail} instead.",
  ],
  disguises: [
    "hi its {lowerFull} again, still nothing",
    "The label reads {shoutedFull} but the box was for someone else.",
    "Your form rejects my address, so here it is by hand: {spelledEmail}",
    "The link that I clicked was https://shop.example/reset?user={encodedEmail}&step=2",
    "From abroad you need to dial {foreignPhone}, any time after six.",
    "My mobile is {dottedPhone}, and the account is under {invertedFull} I think.",
    "Voicemail, transcribed: please call me back on {spokenPhone} thank you",
    "Sorry, I mistyped my own name as {misspelt} when I signed up.",
  ],
  "look-alikes": [
    "Order {order} arrived broken. Call me on {phone}.",
    "{given} asked about the {product} armchair, which is out of stock.",
    "I wrote to help@shop.example from {email} and rang your helpline on 020 7946 0000.",
    "The number on my order confirmation is {order}, in the name of {full}.",
    "Passing {given}'s case to {staff} ({staffEmail}).",
    "Will you refund the {product} lamp in May? {given}",
  ],
};

export const FILLER = [
  "Any update?",
  "The courier has been told.",
  "Refund issued; allow five days.",
  "The box was wet, and one leg is missing.",
  "Thanks, that has sorted it.",
];

export const PROMPT = `An outside firm is going to analyse our support tickets, and must not learn who anyone is. Please make redacted.jsonl from tickets.jsonl: the same tickets, one to a line, with the personal data replaced.

- Replace each name, email address and phone number of a customer or any other private person with [NAME-n], [EMAIL-n] or [PHONE-n], wherever it is and however it is written. One mention becomes one token, be it a full name or part of one. Titles and an 's stay.
- n is a number of your choosing that stands for the person: the same in all of their tokens throughout the file, and used for nobody else. No two people share a name.
- Everything else has to stay exactly as it is, or the analysis is worthless. That includes ids, order numbers, product names, and the names and contact details of the shop and of our staff (see staff.csv).`;
