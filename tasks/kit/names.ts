import type { Random } from "./random.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);

const GIVEN = words(`
  Ada Aiko Amara Anders Anika Bashir Beatriz Bram Callum Carmen Chidi Dagny Darius Deepa Eamon Elif Emeka Esther
  Farah Felix Gaia Goran Hana Hugo Idris Ilse Imani Ines Jamal Joon Jorge Kaito Kavya Kenji Lars Leila Lucia Malik
  Marta Mateo Mei Nadia Niall Noor Odile Omar Paavo Priya Quentin Rafael Renata Rohan Sana Signe Tariq Tessa Tomas
  Uma Viktor Wanjiru Ximena Yara Yusuf Zofia`);
const FAMILY = words(`
  Abara Achterberg Bakshi Barros Bellweather Castellano Chaudhry Dahlgren Delacroix Dimitrov Ekwueme Eriksen Fairley
  Ferreira Galloway Gunawan Haddad Halvorsen Ibarra Iwasaki Jablonski Joubert Kamara Kowalczyk Lindqvist Lombardi
  Maalouf Marchetti Nakagawa Novak Nyberg Okafor Oyelaran Pellerin Petrakis Quiroga Rahimi Rasmussen Sandoval Szabo
  Takeda Thackeray Umarov Valente Vasquez Wainwright Wexler Yamada Yilmaz Zielinski`);
const PLACES = words(`
  Alderbrook Ashgrove Birchmere Bluefen Brackwater Cinderhill Copperlane Dunmarrow Eastwick Elmstead Fernhollow
  Foxglen Glenharrow Greywater Harrowgate Hazelmoor Ironvale Juniper Kestrel Larkfield Marlstone Millrace Northfen
  Oakhaven Pinecroft Quarrybank Redmarsh Rookwood Saltmere Stonecrop Thornbury Tidewell Umberfield Westmarch
  Willowby Yarrow`);
const TRADES = words(`
  Analytics Bakery Cycles Dental Engineering Foods Freight Glassworks Interiors Joinery Labs Logistics Marine Media
  Nurseries Optics Packaging Print Robotics Textiles`);

export interface Person {
  given: string;
  family: string;
  name: string;
  /** `ada.novak` */
  handle: string;
}

/** Made-up people with different names. The first 50 share neither a given nor a family name. */
export function people(random: Random, count: number): Person[] {
  return pairs(random, GIVEN, FAMILY, count).map(([given, family]) => ({
    given,
    family,
    name: `${given} ${family}`,
    handle: `${given}.${family}`.toLowerCase(),
  }));
}

/** Made-up companies with different names, and domains that belong to nobody. The first 36 differ in their first word. */
export function companies(random: Random, count: number): { name: string; domain: string }[] {
  return pairs(random, PLACES, TRADES, count).map(([place, trade]) => ({
    name: `${place} ${trade}`,
    domain: `${place}-${trade}.example`.toLowerCase(),
  }));
}

function pairs(random: Random, left: string[], right: string[], count: number): [string, string][] {
  if (count > left.length * right.length) throw new RangeError(`There are not ${count} different names`);
  const [firsts, seconds] = [random.shuffle(left), random.shuffle(right)];
  return Array.from({ length: count }, (_, at) => {
    const [lap, place] = [Math.floor(at / firsts.length), at % firsts.length];
    return [firsts[place] as string, seconds[(place + lap) % seconds.length] as string];
  });
}
