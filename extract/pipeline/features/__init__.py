"""The named features that the learned stages read.

A *word feature* is a string that an instance has or lacks, such as "just after 'killed'". A *measure* is a
number under a name. A model stores the names that it learned from and reads no others, so a feature can be
added at any time. What an existing name means must never change, since stored models rely on it.
"""
