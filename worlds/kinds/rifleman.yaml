# A rifle and grenades for a player. A client calls `act` with one of these abilities and a point.
abstract: true
aspects: [armed]
weapons:
  rifle: {range: 30, damage: 20, spread: 4, aim: 0, interval: 0.12, burst: 3, magazine: 30, reload: 1.8}
  grenade: {throws: grenade, range: 16, aim: 0.25, spread: 4, magazine: 3}
abilities:
  aim:
    key: q
    doc: Point the rifle at a place. Whoever sees it pointed their way may dodge.
    do: {aim: {at: request.at, seconds: 1}}
  shoot:
    key: f
    doc: Fire a burst at a place.
    refusals: {the magazine is empty: ammo == 0}
    do: {shoot: request.at}
  reload:
    key: r
    doc: Fill the rifle's magazine.
    refusals: {no spare rounds: spare_ammo == 0}
    reasons: {interrupted: the reload was cut short}
    do: reload
  throw:
    key: g
    doc: Throw a grenade at a place.
    refusals: {no grenades: ammo(grenade) == 0}
    do: {throw: {at: request.at, weapon: grenade}}
