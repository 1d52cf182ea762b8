"""The language of a text, as an ISO 639 code."""



UNDETERMINED = "und"
