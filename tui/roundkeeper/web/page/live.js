// The connection: it mends itself, and says whenever what is shown may be out of date.

const SILENCE = 6000; // The server beats every two seconds.
const GRACE = 1200; // A stream that is renewed within this is no news.
const RETRY = 1000;
const LOST = "No connection to the GM. Trying again…";
const REFUSED = {
  404: "This address has changed. Ask the GM for the new one.",
  503: "The page has its limit of viewers. Waiting for a place…",
};

export function follow(onFrame, onTrouble) {
  let source = null;
  let heard = 0; // When the server last spoke.
  let tried = 0;
  let down = Date.now(); // Since when there has been no connection, or 0.
  let why = LOST;

  function drop() {
    if (source) source.close();
    source = null;
    down = down || Date.now();
  }

  function alive() {
    [heard, down, why] = [Date.now(), 0, LOST];
    onTrouble("", heard);
  }

  function connect() {
    drop();
    tried = Date.now();
    source = new EventSource("events");
    source.addEventListener("beat", alive);
    source.onmessage = (event) => {
      onFrame(JSON.parse(event.data));
      alive();
    };
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      drop();
      why = refused ? why : LOST;
      // An EventSource does not say why it was turned away.
      if (refused) fetch("events", { method: "HEAD" }).then((answer) => (why = REFUSED[answer.status] || LOST), () => {});
      check();
    };
  }

  function check() {
    const now = Date.now();
    if (source && now - Math.max(heard, tried) > SILENCE) {
      down = down || heard;
      drop();
    }
    if (down && now - down > GRACE) onTrouble(why, heard);
    if (!source && !document.hidden && now - tried >= RETRY) connect();
  }

  // A page that is out of sight gives up its place, and catches up as soon as it is seen again.
  document.addEventListener("visibilitychange", () => (document.hidden ? drop() : check()));
  window.addEventListener("online", connect);
  setInterval(check, 250);
  connect();
}
