"""Emoji, as the insides of a pattern's character class."""

EMOJI = "\U0001f000-\U0001faff\u2600-\u27bf\u2b50\u2b55\u231a\u231b\u23f0-\u23f3"

# Those that are as often ironic, or say something else, are in neither: 🙂 😂 😭 🔥 ⭐.
APPROVING = "👍👌👏🙌💯😀😃😄😁😊😍🥰🤩😋🤤❤♥💕💖"
DISAPPROVING = "👎🤮🤢😡😠🤬😞😒😤😖💩"
