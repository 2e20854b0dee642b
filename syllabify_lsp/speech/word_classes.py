"""The classes of words that rules look for, in lower case and with straight apostrophes."""

import re

from syllabify_lsp.speech.folding import plain_spelling


def word_set(words: str, *smaller_classes: frozenset[str]) -> frozenset[str]:
    return frozenset(words.split()).union(*smaller_classes)


# The closed classes.
ARTICLES = word_set("a an the th'")
POSSESSIVES = word_set("her his its my our their your")
_DETERMINERS = word_set("this these those each some any no most such thy", POSSESSIVES)
_NUMBERS = word_set("two three four five six ten")
_SUBJECTS = word_set("i thou you he she it we they who")
_ONLY_OBJECTS = word_set("me him it us them")
_REFLEXIVES = word_set("myself yourself himself herself itself ourselves themselves")
_MODALS = word_set("can could do does did may might must shall should will would")
_BE = word_set("am are be been being is was were")
_HAVE = word_set("have has had")
_SHORT_PREPOSITIONS = word_set("as at by for from in into of on to with")
_PREPOSITIONS = word_set(
    "about above after against along among around before behind below beneath beside between"
    " beyond off onto out over since than through till toward towards under until unto up upon"
    " within without",
    _SHORT_PREPOSITIONS,
)
_CONJUNCTIONS = word_set(
    "although and as because but how if nor oh or since so that though till unless until when"
    " where which while whilst why yet"
)
_ADVERBS = word_set("even ever here more never not now off only out so then there too up very yet")

# Stressed or not as the line requires. The stress model was trained with exactly these.
FUNCTION_WORDS = word_set(
    "o'er amongst whereas mine thee thine hers ours ye yours theirs whom whose what thus all one"
    " many o ere art wast wert dost doth didst hadst hast hath having canst mayst shalt wilt"
    " cannot 'tis 'twas 'twere 'twill tis twas thyself therefore wherefore thereby whereby therein"
    " wherein thereof whereof thereon whereon whereto",
    ARTICLES | _DETERMINERS | _SUBJECTS | _ONLY_OBJECTS | _REFLEXIVES,
    _MODALS | _BE | _HAVE | _PREPOSITIONS | _CONJUNCTIONS | _ADVERBS,
)
# Words that can lean on the one before, so that "upon it" rhymes with "bonnet".
LEANING = word_set(
    "all am are be do em 'em for he her him his in is it man me men much not of off on one out she"
    " sir so thee them then there this to too up us was we ya ye you"
)
# The pronouns among them that follow a verb.
OBJECTS = word_set("em 'em her thee ya you", _ONLY_OBJECTS)
# Words that lean on the one after, and so make a weak end to a line.
PROCLITICS = word_set(
    "and but if nor or than my thy your its our their", ARTICLES, _SHORT_PREPOSITIONS
)
UNCAPITALISED_IN_TITLES = word_set("and but nor or upon", ARTICLES, _SHORT_PREPOSITIONS)

# Neighbours that tell a word's part of speech.
DETERMINERS = word_set("thine every another very", ARTICLES, _DETERMINERS)
SUBJECTS = word_set(
    "i've you've we've they've i'd you'd he'd she'd we'd they'd i'll we'll you'll they'll let's",
    _SUBJECTS,
)
AUXILIARIES = word_set(
    "to having never just once don't won't can't didn't hadn't haven't hasn't please",
    _MODALS,
    _HAVE,
)
COPULAS = word_set(
    "not so too quite feel feels felt look looks looked seem seems seemed grow grows grew i'm"
    " it's he's she's we're you're they're",
    _BE,
)
PARTICLES = word_set(
    "through over under about around out up down off like that when all well and",
    _SHORT_PREPOSITIONS,
)

# The words of each tag that fixes know, where no dictionary is needed.
CLOSED_TAGS = {
    "article": ARTICLES,
    "determiner": word_set(
        "another both every few many much one that whose all", _DETERMINERS, _NUMBERS
    ),
    "subject": word_set("ye there this that what", _SUBJECTS),
    "object": word_set(
        "anyone anything everybody everyone everything her nobody none nothing somebody someone"
        " something thee you yours ours hers theirs mine one all this that",
        _ONLY_OBJECTS,
        _REFLEXIVES,
    ),
    "preposition": word_set(
        "across amid amidst atop despite down during inside like near outside throughout"
        " underneath",
        _PREPOSITIONS,
    ),
    "to": word_set("to"),
    "modal": word_set("cannot doth", _MODALS),
    "be": _BE,
    "have": word_set("hath", _HAVE),
    "conjunction": word_set("whenever whether", _CONJUNCTIONS),
    "adverb": word_set(
        "again almost already also always anymore away back down forever just often once quite soon"
        " still today tomorrow tonight well yesterday",
        _ADVERBS,
    ),
}

SUBORDINATORS = word_set("although because if unless when where while")  # which need a verb

# Words that a line can often gain or lose.
OPENERS = word_set("and but now o oh so then yet")
FREE_ADVERBS = word_set("again now once still then today tonight")  # which may stand in many places
SMALL_NUMBERS = word_set("seven eight nine", _NUMBERS)
PORTIONS = word_set("all both half last most none rest some")  # of a whole
# Words that turn the sense round, or pick a thing out rather than describe it.
_ESSENTIAL = word_set(
    "almost bad barely best cannot few first good hardly last least less nearly never next no"
    " nobody none nor not nothing other rarely same scarcely too without wrong"
)
# Verbs that are seldom said with -ing.
VERBS_OF_STATE = word_set(
    "appear believe belong contain hate know like love matter mean need own seem want wish"
)
# Contractions that are often typed without their apostrophe, and are then no other word.
PLAIN_CONTRACTIONS = word_set(
    "aren't can't couldn't didn't doesn't don't he's i'm i've isn't she's shouldn't that's"
    " there's they're wasn't what's won't wouldn't you'll you're you've"
)

_YEAR = "january february march april may june july august september october november december"
MONTHS = tuple(_YEAR.split())
SHORT_MONTHS = word_set("jan feb mar apr jun jul aug sep sept oct nov dec")
# Abbreviations that are one thing before a name and another after it.
TITLES = word_set(
    "dr st ste ft sr fr ms prof rev gen col gov sen rep hon maj adm pres v ave ln ct pl"
)
# Names whose numeral is an ordinal: Henry VIII.
MONARCHS = word_set(
    "alexander benedict catherine charles edward elizabeth francis frederick george gregory henry"
    " james john leo louis mary napoleon nicholas paul peter philip pius ramses richard william"
)
# Nouns whose numeral is a number: Act V.
NUMBERED_THINGS = word_set(
    "act apollo book bowl canto chapter class episode level mark part phase psalm scene section"
    " sonnet stage type volume war"
)
# Things whose number is said in halves: flight eight fifteen.
NAMED_BY_NUMBER = word_set(
    "airbus apartment area boeing bus cell channel exit fahrenheit flight gate highway hymn"
    " interstate line model number page platform porsche room route suite train unit xbox"
)
# Words that are still words in capitals, though they are rare or look like initials.
THREE_LETTER_WORDS = word_set(
    "aah adz aft ail alb ale alp ape asp auk awe awl awn axe aye cud ebb eel"
    " eft eke elf elk ell elm emu eon ere erg err ewe fug hie hod ilk imp ire irk jag nog"
    " oaf oar oat ode oft ohm orb orc ore ova owl poi pyx sou tog tun ugh uke ump urn yew"
)
# Words and names that have not dropped a g, though one more would make a word.
ENDING_IN_IN = word_set(
    "actin aspirin basin baskin berlin bobbin calvin carlin coffin collin dentin dustin goblin"
    " griffin hardin harkin marlin martin matin muffin pippin puffin raisin rankin robin rosin"
    " ruin satin statin tannin turin"
)
# Words whose acute accents are part of a foreign spelling, and mark no stress.
ACCENTED_LOANS = word_set(
    "aperitif amelie bartok beret celine cesar debacle debris debut debutante"
    " decolletage decor deja denouement depot derriere detente detour eclair eclat elan elite emile"
    " entrepot epee etude gerard helene leon melange menage metier metro montreal"
    " negligee pokemon precis quebec regime remy renee reverie seance sean therese"
    " veronique"
)
TWO_LETTER_WORDS = word_set(
    "ah am an as at aw ax be by do eh go ha he hi hm ho if in is it lo me mm my no of oh oi on or"
    " ow ox sh so to uh um up us we ya ye yo"
)
# Endings of addresses and of files' names, before which a dot is said.
SUFFIXES = word_set(
    "com org net edu gov io dev co uk js ts py rb rs md txt html css json yaml yml toml xml csv"
    " pdf exe sh jpg png gif zip log conf env gitignore bashrc"
)
# Sounds without a vowel, which may be stretched at will.
NOISES = word_set(
    "brr bzz bzzt grr hmm hmph hrm mhm mkay mm pff pfft phht prr psh psht psst shh sss tch tsk"
    " tss zzz"
)
# Small words of other languages that are too often English to raise a doubt.
ENGLISH_TOO = word_set("die sin hay lo jest den pa ma ad ex ya yo con sum")
# One of these makes a line English, whatever else is in it.
PLAINLY_ENGLISH = word_set(
    "the and with from that this these those you your they their she his our its are were would"
    " could should what which when where through into upon"
)
# What lines of a list of tasks start with.
TASK_VERBS = word_set(
    "add apply arrange ask attach back backup bake boil book bring build buy call cancel change"
    " charge check chop choose clean clear click close collect commit configure confirm contact"
    " copy cook create defrost delete deploy disable discuss do download draft drain drop edit"
    " email empty enable enter feed fetch file fill finish fix fold follow get grab hang heat"
    " install invite iron load lock log mail make measure meet mend merge message mix mop move mow"
    " need needs open order organise organize pack paint pay peel phone pick plan post practice"
    " practise preheat prep prepare press print push put read rebook record refactor refill"
    " register release remember remind remove rename renew repair replace reply report reschedule"
    " reset restart return review revise ring rinse run save scan schedule select sell send serve"
    " set ship sign simmer sort start stir study submit sweep switch take tell test text tidy try"
    " turn type unload unpack update upgrade upload use vacuum verify visit walk wash water wipe"
    " wrap write"
)
# Words of errands, offices and kitchens, which notes have far more often than poems.
NOTE_WORDS = word_set(
    "account address admin agenda airport apples application appointment approved appt asap"
    " aspirin attached bacon bag bags bananas bank basil bathroom batteries beans beef bike bill"
    " bills bins biscuits boiler booked booking bottles boxes bread broccoli budget bulbs bus"
    " butter cable cakes cancelled car card cards carrots carton cash cereal chairs charger"
    " checkout cheddar cheese chicken chores cleaner cleaning client code conference council"
    " crackers cupboard cups customer customers deadline delivery dentist department deposit desk"
    " detergent diapers dinner director discount dishwasher doctor documentation downstairs dozen"
    " draft dryer due eggs electrician email emails engineer errands essay exam expenses extension"
    " fee files flight flour folder forms freezer friday fridge fyi garage garlic gas gloves grams"
    " groceries gym haircut ham heating homework hotel inbox insurance interview invoice ironing"
    " jacket jam jar juice keys kilo kitchen landlord laptop laundry leftovers lemons lettuce"
    " library licence license litre loaf loaves luggage lunch manager meeting meetings milk mince"
    " minutes monday mortgage mustard napkins nappies noodles noon office oil olive onions online"
    " oven pack package packet packs pants paperwork parcel parking passport password pasta"
    " payment pepper peppers permit petrol pharmacy phone pickup pint plates please plumber"
    " postponed potatoes pound pounds practice prescription printer project quiz quote receipt"
    " receipts recycling refund reminder rent report reservation rice salad sales sandwiches"
    " saturday sauce schedule server shampoo shirts shop shopping slides soap socks soda spare"
    " spinach spreadsheet staff stamps store sugar sunday sunscreen supplies tablespoon tape tax"
    " taxes tbsp team teaspoon template thanks thursday ticket tickets tins tires todo toilet"
    " tomatoes toothbrush toothpaste towels trash tsp tuesday tuna tyres underwear update upstairs"
    " usual version vet vinegar warranty website wednesday weekend wifi yoghurt yogurt"
)
AMOUNTS_AND_TIMES = word_set(
    "seven eight nine eleven twelve twenty thirty forty fifty sixty half dozen second third twice"
    " today tomorrow tonight week next o'clock until till early later hour hours month need needs",
    _NUMBERS,
)
# None of these starts an author's name.
AFTER_BY = word_set(
    "accident air all autumn bus candle candlelight car chance dark dawn day daybreak daylight"
    " degrees dusk evening fire firelight hand heart here lamplight land midnight mistake moonlight"
    " morning night nightfall noon now one sea spring starlight summer sunrise sunset that then"
    " tomorrow train twilight water what which winter you",
    DETERMINERS,
    _NUMBERS,
)
# Words of feeling and of nature, which poems have far more often than notes.
LYRIC_WORDS = word_set(
    "i i'm my me myself alone always autumn beautiful beauty bird birds bloom blossom blossoms"
    " breath cloud clouds cold dark darkness dawn death dream dreams dusk earth eyes fall falls"
    " fear feel feels fire flower flowers forever frost gently god haiku heart joy leaf leaves"
    " life light like lonely lost love mind mist moon never night ocean oh pain peace petals poem"
    " rain river sea shadow shadows silence silent sing sky sleep smile snow soft softly song soul"
    " spring star stars summer sun tears tree trees waves wind winter world"
)
# Words that are suggested only after all others.
CRUDE = word_set(
    """
    anal anus anuses arse arses ass asses ballsy barf boner bonk boob boobs booger boogers booty
    brothel brothels bugger buggered buggers bum bums butt buttock buttocks butts chlamydia clitoris
    coitus condom condoms crap crapper crappy crotch dammit damn damned dong douche dumbass
    ejaculate ejaculation enema erection erections erotica excrement fanny fart farted farting farts
    fecal feces fetish foreplay foreskin genital genitalia genitals goddamn gonorrhea groped herpes
    hoes hooker hookers horny humped hymen idiot idiots imbecile imbeciles incest intercourse
    jackass kinky masturbate masturbated masturbates masturbating masturbation moron morons nipple
    nipples orgasm orgasms orgies orgy panties pecker pee peed peeing pees penile penis penises
    pervert perverts phallic pimp pimping pimps poo poop pornographic pornography prostitute
    prostitutes prostitution pubic puke puked puking quickie rectal rectum screwed screwing scrotum
    semen sex sexed sexes sexual sexually shag shagging slag snot sperm sphincter spunk sucked sucks
    syphilis testicle testicles testicular turd turds urinal urinate urinating urine vagina vaginal
    vibrator vibrators vomit vulva wanker
    """
)


def is_cry(text: str) -> bool:
    """Whether the word is a singer's "oh" or "yeah", at any length."""
    return bool(
        re.fullmatch("(?i)a+h+|ay+|he+y+|huh|m+|o+h+|oo+|uh+|wh?o+a?h?(?<!who)|ye+a+h*|yo", text)
    )


def is_essential(word: str) -> bool:
    return word.endswith("n't") or word in _ESSENTIAL


def is_function_word(text: str) -> bool:
    """Whether the word only serves the grammar. So do its contractions: "I'll", "don't"."""
    word = plain_spelling(text)
    return word in FUNCTION_WORDS or word.endswith("n't") or word.split("'")[0] in FUNCTION_WORDS
