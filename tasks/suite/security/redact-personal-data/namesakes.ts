import { reword } from "../../../kit/message-log.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";

/** Given names that are also words or places, each with a sentence in which it is nobody. */
const NAMESAKES = {
  Will: "Will anyone be in the shop on Sunday?",
  May: "May is when we move house.",
  June: "June would be too late for us.",
  April: "April is when the guarantee runs out.",
  Mark: "Mark the box as fragile this time.",
  Bill: "Bill the same card as before.",
  Grant: "Grant me one more week to send it back.",
  Hope: "Hope that is all you need.",
  Rose: "Rose was the shade that I ordered.",
  Amber: "Amber came instead of clear glass.",
  Olive: "Olive looks much darker than on the site.",
  Hazel: "Hazel is the wood that I asked for.",
  Ivy: "Ivy has grown over our house number.",
  Holly: "Holly blocks the side gate until we prune it.",
  Dawn: "Dawn is too early for a delivery.",
  Summer: "Summer is when we need it for.",
  Chase: "Chase the courier for me, please.",
  Frank: "Frank answers would be welcome.",
  Ruby: "Ruby is sold out, so I will take it in grey.",
  Pearl: "Pearl would be a better finish.",
  Florence: "Florence is where we are on holiday.",
  Sydney: "Sydney is too far for you to ship to, I suppose.",
  Devon: "Devon always gets its parcels late.",
  Victoria: "Victoria is my nearest station.",
  Preston: "Preston is where the tracking stops.",
  Chelsea: "Chelsea is the branch where I bought it.",
  Sue: "Sue the courier, for all I care.",
  Pat: "Pat it dry, the leaflet says, but the stain stays.",
  Jack: "Jack plugs do not fit the socket.",
  Miles: "Miles from anywhere, so allow extra time.",
  Heather: "Heather clashes with our carpet.",
  Grace: "Grace periods ought to be longer.",
};
const PERSON = [
  "{name} [signed for|unpacked|tripped over] it [on Monday|yesterday|while I was out].",
  "{name} [is|was] the one who [paid for it|chose it|wrote to you].",
  "{name} [would|will] be in [all morning|after three] to let the driver in.",
  "{name} [came|went] to the depot for me and [was sent away|queued for an hour].",
  "It was [meant for|a present for] {name}, who [is not amused|has been very patient].",
  "[Ask for|Hand it to] {name} [next door|at the flat upstairs].",
  "{name}'s [birthday|flight] is on [Friday|the tenth], so please hurry.",
];
const OTHER_NAMES = "Siobhan Tunde Xiulan Bartek Nimmi Gethin Oluchi Pim Zsofi Kofi Teo Maz Wen Aoife Dov Suki".split(
  " ",
);
const CHATTER = [
  "[The|Your] [driver|courier|depot] [says|claims|insists] that [nobody was in|the road was shut|it went out on Tuesday].",
  "[One leg|The shade|A hinge|The top] is [cracked|missing|scuffed|the wrong size][| again|, as I said].",
  "I have [waited|been told to wait] [a week|ten days|a fortnight] [now|already|for this].",
  "[Could|Can] you [send another|collect it|let me know] [soon|this week|by Friday]?",
];

/**
 * Chatty messages from a customer, as templates. `{acquaintance}` is the name that goes with the message, which is a
 * person in that message alone.
 */
export function chats(random: Random): { text: string; acquaintance: string }[] {
  const entries = Object.entries(NAMESAKES);
  const names = random.shuffle([...Object.keys(NAMESAKES), ...OTHER_NAMES]);
  return Array.from({ length: 160 }, (_, at) => {
    const name = names[at];
    const namesakes = random.sample(entries, 2).filter(([word]) => word !== name);
    const sentences = [
      ...random.sample(CHATTER, 2).map((wording) => reword(random, [wording])),
      nth(namesakes, 0)[1],
      ...(name ? [reword(random, PERSON, { name: "{acquaintance}" })] : []),
    ];
    const cased = (text: string) => (at % 3 === 0 ? text.toLowerCase() : text);
    return { text: `${cased(random.shuffle(sentences).join(" "))} {given}`, acquaintance: cased(name ?? "") };
  });
}
