"""Our compact spaCy pipeline, which learns from `en_core_web_sm`."""
