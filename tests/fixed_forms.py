"""Poems in the forms that repeat words and lines, or have a stanza of their own."""

# Kipling, "Sestina of the Tramp-Royal"
SESTINA = """\
Speakin' in general, I 'ave tried 'em all—
The 'appy roads that take you o'er the world.
Speakin' in general, I 'ave found them good
For such as cannot use one bed too long,
But must get 'ence, the same as I 'ave done,
An' go observin' matters till they die.

What do it matter where or 'ow we die,
So long as we've our 'ealth to watch it all—
The different ways that different things are done,
An' men an' women lovin' in this world;
Takin' our chances as they come along,
An' when they ain't, pretendin' they are good?

In cash or credit—no, it aren't no good;
You 'ave to 'ave the 'abit or you'd die,
Unless you lived your life but one day long,
Nor didn't prophesy nor fret at all,
But drew your tucker some'ow from the world,
An' never bothered what you might ha' done.

But, Gawd, what things are they I 'aven't done?
I've turned my 'and to most, an' turned it good,
In various situations round the world—
For 'im that doth not work must surely die;
But that's no reason man should labour all
'Is life on one same shift—life's none so long.

Therefore, from job to job I've moved along.
Pay couldn't 'old me when my time was done,
For something in my 'ead upset it all,
Till I 'ad dropped whatever 'twas for good,
An', out at sea, be'eld the dock-lights die,
An' met my mate—the wind that tramps the world!

It's like a book, I think, this bloomin' world,
Which you can read and care for just so long,
But presently you feel that you will die
Unless you get the page you're readin' done,
An' turn another—likely not so good;
But what you're after is to turn 'em all.

Gawd bless this world! Whatever she 'ath done—
Excep' when awful long—I've found it good.
So write, before I die, "'E liked it all!\""""

PANTOUM = """\
The rain is falling on the roof tonight.
My mother's clock has stopped at ten to four.
I sort her letters by the kitchen light
and listen for a footstep at the door.

My mother's clock has stopped at ten to four.
Nobody winds it now that she is gone.
I listen for her footsteps at the door;
the kettle ticks, the radio plays on.

Nobody winds it, now that she has gone.
I sort her letters by the kitchen light.
The kettle ticks. The radio plays on.
The rain is falling on the roof tonight."""

GHAZAL = """\
The swallows have gathered to wait in the rain.
My father is mending the gate in the rain.

The station is empty, the timetable lies,
and all of the buses are late in the rain.

You left on the table a cup and a key,
and out on the terrace a plate in the rain.

The roofs of the village are shining like fish;
I never knew colors had slate in the rain.

Come in now, old poet, and take off your coat.
What good is it cursing your fate in the rain?"""

# Shelley, "Ode to the West Wind"
TERZA_RIMA = """\
Make me thy lyre, even as the forest is:
What if my leaves are falling like its own!
The tumult of thy mighty harmonies

Will take from both a deep, autumnal tone,
Sweet though in sadness. Be thou, Spirit fierce,
My spirit! Be thou me, impetuous one!

Drive my dead thoughts over the universe
Like withered leaves to quicken a new birth!
And, by the incantation of this verse,

Scatter, as from an unextinguished hearth
Ashes and sparks, my words among mankind!
Be through my lips to unawakened earth

The trumpet of a prophecy! O Wind,
If Winter comes, can Spring be far behind?"""

TERCETS = """\
I took the road that runs beside the sea
and walked until the light began to fail,
with nothing but the gulls for company.

Far out I saw a solitary sail
that leaned a while and slid behind the head,
and then the wind came on, and then the hail.

I thought of all the things I might have said,
and turned my collar up against the night,
and went home by the inland way to bed."""

# Yeats, "Sailing to Byzantium"
OTTAVA_RIMA = """\
Once out of nature I shall never take
My bodily form from any natural thing,
But such a form as Grecian goldsmiths make
Of hammered gold and gold enamelling
To keep a drowsy Emperor awake;
Or set upon a golden bough to sing
To lords and ladies of Byzantium
Of what is past, or passing, or to come."""

# Wordsworth, "Resolution and Independence", with its last line a foot shorter
RHYME_ROYAL = """\
There was a roaring in the wind all night;
The rain came heavily and fell in floods;
But now the sun is rising calm and bright;
The birds are singing in the distant woods;
Over his own sweet voice the Stock-dove broods;
The Jay makes answer as the Magpie chatters;
And all the air is filled with noise of waters."""

# McCrae
RONDEAU = """\
In Flanders fields the poppies blow
Between the crosses, row on row,
That mark our place; and in the sky
The larks, still bravely singing, fly
Scarce heard amid the guns below.

We are the Dead. Short days ago
We lived, felt dawn, saw sunset glow,
Loved and were loved, and now we lie
In Flanders fields.

Take up our quarrel with the foe:
To you from failing hands we throw
The torch; be yours to hold it high.
If ye break faith with us who die
We shall not sleep, though poppies grow
In Flanders fields."""

# Coleridge, "The Rime of the Ancient Mariner"
BALLAD = """\
The ship was cheered, the harbour cleared,
Merrily did we drop
Below the kirk, below the hill,
Below the lighthouse top.

The Sun came up upon the left,
Out of the sea came he!
And he shone bright, and on the right
Went down into the sea."""

DOUBLE_DACTYL = """\
Higgledy piggledy
Emily Dickinson
Wrote in her bedroom and
Seldom went out,

Leaving her editors
Incomprehensible
Dashes and capitals
Scattered about."""

# Bentley
CLERIHEW = """\
Sir Christopher Wren
Said, "I am going to dine with some men.
If anyone calls
Say I am designing St. Paul's.\""""

MONOKU = "first frost the cat asleep in the empty seed tray"

PROSE = (
    "We left the car at the end of the track and climbed through the bracken, my brother ahead"
    " as always, until the farm was a grey stone in the valley and the wind took our voices."
)
HAIBUN = f"""\
{PROSE}

He did not turn round.

hilltop cairn
one more stone
for our father"""

# Pope, "The First Epistle of the Second Book of Horace"
TRIPLET = """\
Waller was smooth; but Dryden taught to join
The varying verse, the full resounding line,
The long majestic march, and energy divine."""
