<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Hunt">
  <!-- Only out of the vents, with a path, and while the victim is over its sensing threshold. -->
  <BehaviorTree ID="Hunt">
    <ReactiveSequence>
      <ScriptCondition code="victim and not is(away)"/>
      <ScriptCondition code="time >= sated_until"/>
      <ReactiveFallback>
        <ReactiveSequence name="thwarted" _description="it senses a victim that it cannot walk to">
          <ScriptCondition code="shortfall(victim) > 1.5"/>
          <SubTree ID="WayRound"/>
        </ReactiveSequence>
        <SubTree ID="AtBay" _description="it remembers the flamethrower that faces it"/>
        <IfThenElse>
          <ScriptCondition code="(victim.is('armed') and not victim.is('holstered')) or victim.is('flamethrower')"/>
          <SubTree ID="Rush" _description="its victim is armed"/>
          <SubTree ID="Toy" _description="its victim is unarmed"/>
        </IfThenElse>
      </ReactiveFallback>
    </ReactiveSequence>
  </BehaviorTree>

  <!-- The armed get no warning, and no straight line to shoot along. -->
  <BehaviorTree ID="Rush">
    <Sequence>
      <ForceSuccess _skipIf="distance(victim) &lt; 7">
        <Sequence>
          <Script code="jink := at + rotate(unit(victim.at - at), chance(0.5) ? 30 : -30) * 4"/>
          <GoTo name="weave" to="{jink}" gait="run" within="1" _failureIf="not straight(jink)"/>
        </Sequence>
      </ForceSuccess>
      <SubTree ID="Kill"/>
    </Sequence>
  </BehaviorTree>

  <!-- The unarmed are shown what is coming, which is their chance to break contact. -->
  <BehaviorTree ID="Toy">
    <Sequence>
      <ForceSuccess _skipIf="distance(victim) &lt; 2.5">
        <Cooldown msec="15000">
          <Sequence>
            <Noise name="hiss" radius="12" alarm="0.5"/>
            <Animate name="rear_up" seconds="1.2" face="{victim}"/>
            <Timeout msec="1200">
              <GoTo name="close_in" to="{victim}" gait="walk" within="2"/>
            </Timeout>
          </Sequence>
        </Cooldown>
      </ForceSuccess>
      <SubTree ID="Kill"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Kill">
    <Sequence>
      <GoTo name="charge" to="{victim}" gait="run" within="0.7"/>
      <Script code="quarry = victim; strike_time = time"/>
      <Attack name="strike" target="{victim}" damage="200" reach="1.2" seconds="0.5" animation="strike" cause="mauled"/>
    </Sequence>
  </BehaviorTree>

  <!-- It can see its victim but not walk there: behind glass, or a locked door. -->
  <BehaviorTree ID="WayRound">
    <Sequence>
      <Animate name="glare" seconds="2" face="{victim}"/>
      <Script _skipIf="not nearest_vent or nearest(vent, victim) == nearest_vent" code="grudge = victim.at"/>
    </Sequence>
  </BehaviorTree>

  <!-- Once burnt, it keeps its distance from a flamethrower that faces it. -->
  <BehaviorTree ID="AtBay">
    <Sequence>
      <ScriptCondition code="burns > 0 and stand_offs &lt; patience and victim.is('flamethrower')"/>
      <ScriptCondition code="1.6 &lt; distance(victim) &lt; bay_range and not behind(victim)"/>
      <RandomSelector weights="1; 2; 1.5" _post="stand_offs += 1">
        <Sequence name="hiss">
          <Noise name="hiss" radius="12" alarm="0.5"/>
          <Animate name="hiss" seconds="2" face="{victim}"/>
        </Sequence>
        <Gate branch="flanking">
          <SubTree ID="Flank"/>
        </Gate>
        <Gate branch="vent_ambush">
          <Script name="plan_ambush" code="grudge = victim.at" _failureIf="distance(nearest_vent) > 12"/>
        </Gate>
      </RandomSelector>
    </Sequence>
  </BehaviorTree>

  <!-- The nearer the flame, the wider it swings. -->
  <BehaviorTree ID="Flank">
    <Sequence>
      <Script code="swing := lerp(100, 45, ramp(distance(victim), 2, bay_range)) * (chance(0.5) ? 1 : -1)"/>
      <RetryUntilSuccessful num_attempts="2">
        <Sequence>
          <Script code="swing = -swing; side := victim.at + rotate(unit(at - victim.at), swing) * max(3, distance(victim))"/>
          <ScriptCondition code="reachable(side) and path_length(side) &lt; 14"/>
        </Sequence>
      </RetryUntilSuccessful>
      <GoTo name="flank" to="{side}" gait="run" within="0.6" face="{victim}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Burnt">
    <Sequence>
      <ScriptCondition code="burnt"/>
      <Script code="burnt = false"/>
      <Fallback>
        <Sequence name="grab" _description="whoever burnt it is within reach">
          <ScriptCondition code="distance(burner) &lt;= grab_range and burner.seen"/>
          <Attack target="{burner}" damage="200" reach="1" seconds="0.3" animation="grab" cause="grabbed"/>
        </Sequence>
        <Sequence>
          <ForceSuccess>
            <Sequence name="knock_down" _description="whoever burnt it is a short, clear run away">
              <ScriptCondition code="distance(burner) &lt;= barge_range and straight(burner) and burner.seen"/>
              <Timeout msec="1500">
                <GoTo to="{burner}" gait="run" within="0.4"/>
              </Timeout>
              <Attack target="{burner}" damage="25" reach="0.8" seconds="0.15" animation="barge" cause="knocked_down"/>
              <KnockOut who="{burner}" seconds="2"/>
            </Sequence>
          </ForceSuccess>
          <SubTree ID="Flee" threat="{hurt.from}"/>
        </Sequence>
      </Fallback>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Wounded">
    <Sequence>
      <ScriptCondition code="health_share &lt; 0.85 and hurt.age &lt; 1 and not is(away)"/>
      <!-- With no vent to escape by, it would only be shot in the back, so it fights if it can. -->
      <ScriptCondition code="nearest_vent or shortfall(hurt.from) > 1.5"/>
      <SubTree ID="Flee" threat="{hurt.from}"/>
    </Sequence>
  </BehaviorTree>

  <!-- Into a vent if there is one that does not lie past the threat, and otherwise on foot. -->
  <BehaviorTree ID="Flee">
    <ForceSuccess _post="clue = none; trail = none; exposed = none; gone_until = time + lie_low / 2">
      <Sequence name="flee">
        <Noise name="screech" radius="25" alarm="0.8"/>
        <Withdraw/>
        <Fallback>
          <EnterVent gait="run" _failureIf="distance(nearest_vent) > min(15, distance(nearest_vent, threat))"/>
          <Sequence name="take_shelter">
            <ScriptCondition code="not nearest_vent"/>
            <GoTo to="{best(shelter)}" gait="run"/>
            <Wait seconds="{lie_low}" face="{threat}" _while="hurt.age > 0.2"/>
          </Sequence>
          <Sequence>
            <ForceSuccess>
              <Flee from="{threat}" distance="16" gait="run"/>
            </ForceSuccess>
            <EnterVent gait="run"/>
          </Sequence>
        </Fallback>
      </Sequence>
    </ForceSuccess>
  </BehaviorTree>
</root>
