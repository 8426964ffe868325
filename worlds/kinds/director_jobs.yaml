# How the director chooses a job for an agent. Every kind that is `directed` has these rules, and
# can change or add to them under its own `jobs`. Of those that hold, the one with the highest
# priority is taken, and then the first written. `from` and `to` count doorways out from an area.
#
# These expressions know only what docs/director.md lists, and no position is among that.
abstract: true
jobs:
  ambush:
    when: backstage and meter < 0.7 and chance(ambush_share)
    task: ambush
    to: 1
    reason: giving the players a rest
  roam:
    when: backstage
    task: roam
    from: 3
    to: 5
    reason: giving the players a rest
  rounds:
    # The others close in only while no stalker does.
    when: not player or (not stalks and (stalker_on_stage or meter > 0.5))
    around: self
    from: 1
    to: 2
    reason: making its rounds
  stand_in:
    when: not stalks
    to: 2
    reason: closing in on a player
  close_in:
    # The fuller the meter, the more room a player is given, and a newcomer most of all.
    from: "newcomer ? 2 : meter < 0.4 ? 0 : 1"
    to: "newcomer ? 3 : meter < 0.4 ? 1 : 2"
    reason: closing in on a player
  break_lull:
    when: stalks and not backstage and player and calm >= lull
    task: investigate
    priority: 2
    reason: a player has been calm for too long
  search_zone:
    when: stalks and not backstage and zone >= 0
    task: investigate
    from: zone
    to: zone
    tightens: true
    priority: 3
    reason: a player has stayed put
