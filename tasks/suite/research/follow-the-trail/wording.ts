/** The three kinds of link: a ship's owner, an owner's parent, a parent's compliance officer. */
export const LINKS = [
  [
    "The vessel {subject} passes to {value} on {date}.",
    "{value} has bought the {subject}, and takes title on {date}.",
    "With effect from {date}, the registered owner of the {subject} is {value}.",
  ],
  [
    "{subject} becomes a subsidiary of {value} on {date}.",
    "{value} takes over all shares in {subject}, completing on {date}.",
    "From {date}, control of {subject} rests with {value}.",
  ],
  [
    "{subject} appoints {value} as its compliance officer from {date}.",
    "{value} takes charge of compliance at {subject} on {date}.",
    "As of {date}, compliance at {subject} is the responsibility of {value}.",
  ],
];

/** Notices that name the same parties and change nothing. */
export const ASIDES = [
  [
    "The {subject} is chartered to {value} from {date}; title is unaffected.",
    "{value} will crew and maintain the {subject} for her owner from {date}.",
  ],
  ["{value} buys a 10% stake in {subject} on {date}.", "{subject} opens a credit line with {value} on {date}."],
  ["{value} becomes finance director of {subject} on {date}.", "{subject} names {value} as press officer from {date}."],
];

export const VOIDINGS = [
  "What was announced in {notice} fell through before taking effect.",
  "Notice {notice} was entered in error and is struck out.",
  "The parties to {notice} did not go ahead.",
];
export const REDATINGS = [
  "The effective date in {notice} should read {date}.",
  "The change announced in {notice} is put back to {date}.",
];
export const RENAMINGS = [
  "{old} is known as {name} from {date}.",
  "On {date}, {name} gives up its former style of {old}.",
];
export const LOADINGS = [
  "Consignment {consignment} sailed on {date} aboard the {ship}.",
  "The {ship} left port on {date}, carrying consignment {consignment}.",
];
export const RELOADINGS = [
  "The cargo in {notice} was in fact put aboard the {ship}, which sailed the same day.",
  "In {notice} the wrong ship was entered. Read: {ship}.",
];

export const SHIP_STYLES = ["Dawn", "Dawn II", "Star", "Star II"];
export const OWNER_STYLES = ["Shipping Ltd", "Shipping (Asia) Ltd", "Shipping Lines Ltd", "Ship Holdings Ltd"];
export const NEW_OWNER_STYLES = ["Carriers Ltd", "Bulk Carriers Ltd", "Ocean Ltd", "Ocean Freight Ltd"];
export const PARENT_STYLES = ["Group plc", "Group AG", "Capital plc", "Capital Partners plc"];
