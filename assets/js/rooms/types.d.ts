/** What a host tells every phone. All but these three fields are the pages' own business. */
interface RoomState {
  poll?: string | null;
  round?: number;
  /** Whether answers to this poll and round are taken. */
  open?: boolean;
  [more: string]: any;
}

/**
 * none: this browser has no room. full: the server has no place for another room yet.
 * elsewhere: another tab or frame of this browser has taken the room over.
 */
type HostStatus = Status | "none" | "full" | "elsewhere" | "ended";

/** waiting: for the host to come back. unknown: no room has this code. full: the room has no place for another member yet. */
type MemberStatus = Status | "waiting" | "unknown" | "full" | "ended";

/** An answer on its way to the host. A later one has a greater serial. */
interface SentAnswer {
  poll: string;
  round: number;
  serial: number;
  value: any;
}

/** The host's word on the answer with this serial. With none, it only says that the member has been counted, or that there is no place. */
interface Receipt {
  serial?: number;
  isRefused?: boolean;
  held?: any;
  isFull?: boolean;
}

/** received: the host has counted it. refused: it came after the close, and `value` is what she holds instead, or null. */
interface OwnAnswer {
  value: any;
  status: "sending" | "received" | "refused";
}
