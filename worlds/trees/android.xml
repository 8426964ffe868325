<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Android">
  <BehaviorTree ID="Android">
    <ReactiveFallback>
      <ReactiveSequence name="lie_in_wait" _description="it cannot get at an intruder">
        <ScriptCondition code="thwarted"/>
        <Sequence>
          <ForceSuccess>
            <Cooldown msec="40000">
              <Sequence>
                <Speak topic="wait"/>
                <Send name="intruder" range="{cry}" audience="friend" about="{intruder}"/>
              </Sequence>
            </Cooldown>
          </ForceSuccess>
          <ForceSuccess>
            <Fallback>
              <GoTo name="withdraw" to="{best(shelter)}" face="{nest}" _successIf="distance(best(shelter)) &lt; 0.6" _while="not clear(held(shelter), nest)"/>
              <Flee from="{nest}" distance="35" _skipIf="time - shot_at > vigil or best(shelter)"/>
            </Fallback>
          </ForceSuccess>
          <Wait seconds="1" face="{nest}"/>
          <Heal amount="{mends}" _skipIf="hurt.age &lt; 3"/>
        </Sequence>
      </ReactiveSequence>
      <ReactiveSequence name="pursue" _description="it senses an intruder">
        <ScriptCondition code="intruder and intruder.age &lt; 1"/>
        <Sequence>
          <ForceSuccess>
            <Cooldown msec="20000">
              <Speak topic="challenge"/>
            </Cooldown>
          </ForceSuccess>
          <GoTo to="{intruder}" within="0.4"/>
          <Attack target="{intruder}" damage="{grip}" seconds="1.2" animation="throttle" cause="throttled"/>
        </Sequence>
      </ReactiveSequence>
      <ReactiveSequence name="track" _description="it has lost an intruder">
        <ScriptCondition code="intruder"/>
        <Fallback>
          <Sequence>
            <GoTo to="{intruder}" within="1" near_enough="true"/>
            <Flush place="{nearest(hiding_place, intruder)}" _failureIf="distance(intruder, nearest(hiding_place, intruder)) > 1"/>
          </Sequence>
          <KeepRunningUntilFailure>
            <Sequence>
              <ChooseInterest around="{intruder}" radius="7"/>
              <GoTo to="{interest.at}" near_enough="true"/>
              <LookAround seconds="1.5"/>
            </Sequence>
          </KeepRunningUntilFailure>
          <Wait name="baffled" seconds="1"/>
        </Fallback>
      </ReactiveSequence>
      <Sequence name="inspect_noise" _description="it heard a noise" _post="clue = none" _onHalted="clue = none">
        <ScriptCondition code="noise.age &lt; 0.5 and noise.level > 0.3 and not noise.by.is('android') and not noise.by.is('alien')"/>
        <Script code="clue = noise.at"/>
        <GoTo to="{clue}" within="1.5" near_enough="true"/>
        <LookAround seconds="3"/>
      </Sequence>
      <Sequence name="patrol" _description="all is quiet">
        <ForceSuccess>
          <Repeat num_cycles="2">
            <Sequence>
              <ChooseInterest area="{job.area}" radius="12"/>
              <GoTo to="{interest.at}" near_enough="true"/>
              <Face to="{interest.look}"/>
              <Wait seconds="2"/>
            </Sequence>
          </Repeat>
        </ForceSuccess>
        <FinishJob/>
        <Wait seconds="0.5"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
