<?xml version="1.0" encoding="UTF-8"?>
<actions>
    <action>
        <triggers><keyphrase>tie</keyphrase><keyphrase>lower</keyphrase><keyphrase>climb down</keyphrase></triggers>
        <subjects><entity>rope</entity><entity>well</entity></subjects>
        <consumed><entity>rope</entity></consumed>
        <produced><entity>cistern</entity></produced>
        <narration>You tie the rope to the well. Now you can go down to the cistern.</narration>
    </action>
    <action>
        <triggers><keyphrase>mend</keyphrase><keyphrase>fix</keyphrase><keyphrase>repair</keyphrase></triggers>
        <subjects><entity>blade</entity><entity>handle</entity><entity>smith</entity></subjects>
        <consumed><entity>blade</entity><entity>handle</entity></consumed>
        <produced><entity>axe</entity></produced>
        <narration>Three blows and a wedge. The smith lays your axe on the anvil.</narration>
    </action>
    <action>
        <triggers><keyphrase>chop</keyphrase><keyphrase>fell</keyphrase><keyphrase>cut down</keyphrase></triggers>
        <subjects><entity>oak</entity><entity>axe</entity></subjects>
        <consumed><entity>oak</entity></consumed>
        <produced><entity>timber</entity><entity>stump</entity></produced>
        <narration>The oak comes down, leaving one good timber and a stump.</narration>
    </action>
    <action>
        <triggers><keyphrase>split</keyphrase><keyphrase>chop</keyphrase></triggers>
        <subjects><entity>stump</entity><entity>axe</entity></subjects>
        <consumed><entity>stump</entity></consumed>
        <produced><entity>kindling</entity></produced>
        <narration>The stump flies apart into kindling.</narration>
    </action>
    <action>
        <triggers><keyphrase>fill</keyphrase></triggers>
        <subjects><entity>bucket</entity><entity>river</entity></subjects>
        <consumed><entity>bucket</entity></consumed>
        <produced><entity>water</entity></produced>
        <narration>You set the bucket of water on the jetty, and wait to feel your fingers.</narration>
    </action>
    <action>
        <triggers><keyphrase>wake</keyphrase><keyphrase>splash</keyphrase><keyphrase>pour</keyphrase></triggers>
        <subjects><entity>miner</entity><entity>water</entity></subjects>
        <consumed><entity>miner</entity><entity>water</entity></consumed>
        <produced><entity>pickaxe</entity></produced>
        <narration>The miner screams and runs for home, without his pickaxe.</narration>
    </action>
    <action>
        <triggers><keyphrase>prop</keyphrase><keyphrase>shore up</keyphrase><keyphrase>support</keyphrase></triggers>
        <subjects><entity>tunnel</entity><entity>timber</entity></subjects>
        <consumed><entity>timber</entity><entity>tunnel</entity></consumed>
        <produced><entity>goldmine</entity></produced>
        <narration>The timber groans and holds. The goldmine is open.</narration>
    </action>
    <action>
        <triggers><keyphrase>dig</keyphrase><keyphrase>mine</keyphrase></triggers>
        <subjects><entity>seam</entity><entity>pickaxe</entity></subjects>
        <consumed><entity>seam</entity></consumed>
        <produced><entity>nugget</entity></produced>
        <narration>A nugget drops at your feet. The peons make this look easier.</narration>
    </action>
    <action>
        <triggers><keyphrase>pay</keyphrase><keyphrase>give</keyphrase></triggers>
        <subjects><entity>ferryman</entity><entity>nugget</entity></subjects>
        <consumed><entity>nugget</entity></consumed>
        <produced><entity>marsh</entity></produced>
        <narration>The ferryman bites the nugget. He will row you to the marsh as often as you like.</narration>
    </action>
    <action>
        <triggers><keyphrase>ring</keyphrase></triggers>
        <subjects><entity>bell</entity></subjects>
        <consumed><entity>bell</entity></consumed>
        <produced><entity>keeper</entity></produced>
        <narration>The bell cracks on the first stroke. A keeper crawls out from under the altar.</narration>
    </action>
    <action>
        <triggers><keyphrase>ask</keyphrase><keyphrase>talk</keyphrase></triggers>
        <subjects><entity>keeper</entity></subjects>
        <consumed><entity>keeper</entity></consumed>
        <produced><entity>key</entity><entity>flint</entity></produced>
        <narration>"You want to go UP there?" The keeper throws down a key and a flint, and runs.</narration>
    </action>
    <action>
        <triggers><keyphrase>fight</keyphrase><keyphrase>hit</keyphrase><keyphrase>attack</keyphrase></triggers>
        <subjects><entity>grunt</entity></subjects>
        <consumed><entity>health</entity></consumed>
        <produced></produced>
        <narration>You are a peasant, and he is a grunt. It goes as the numbers say it should.</narration>
    </action>
    <action>
        <triggers><keyphrase>feed</keyphrase><keyphrase>give</keyphrase><keyphrase>offer</keyphrase></triggers>
        <subjects><entity>grunt</entity><entity>pie</entity></subjects>
        <consumed><entity>grunt</entity><entity>pie</entity></consumed>
        <produced><entity>stairs</entity></produced>
        <narration>The grunt takes the pie somewhere that he need not share it. The stairs are clear.</narration>
    </action>
    <action>
        <triggers><keyphrase>eat</keyphrase><keyphrase>chew</keyphrase></triggers>
        <subjects><entity>herb</entity></subjects>
        <consumed><entity>herb</entity></consumed>
        <produced><entity>health</entity></produced>
        <narration>It tastes like a ditch, but you feel better.</narration>
    </action>
    <action>
        <triggers><keyphrase>unlock</keyphrase><keyphrase>open</keyphrase></triggers>
        <subjects><entity>hatch</entity><entity>key</entity></subjects>
        <consumed><entity>key</entity><entity>hatch</entity></consumed>
        <produced><entity>roof</entity></produced>
        <narration>The hatch bangs open onto the roof.</narration>
    </action>
    <action>
        <triggers><keyphrase>light</keyphrase><keyphrase>kindle</keyphrase></triggers>
        <subjects><entity>beacon</entity><entity>kindling</entity><entity>flint</entity></subjects>
        <consumed><entity>beacon</entity><entity>kindling</entity></consumed>
        <produced><entity>blaze</entity></produced>
        <narration>The beacon roars. Far behind you another answers, then another. The footmen will be here by dawn.</narration>
    </action>
</actions>
