// The address says what to show: #TOKEN is a seat, #join=CODE is an invitation, and with neither you deal.

import { showInvitation, showStart } from "./lobby.js";
import { takeSeat } from "./round.js";

const address = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());

if (address.startsWith("join=")) showInvitation(address.slice("join=".length));
else if (address) takeSeat(address);
else showStart();
