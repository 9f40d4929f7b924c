% Word classes from a tagger. An analysis that leans on a label pays for the tagger's doubt about it.
%
% Input
%   label(Position,Class,Price)
%   guessed(Word,Class)             only the label says what this unknown word is
%   needs_label(Slot,Word,Class)    only the label lets this known word into this slot

#defined label/3. #defined guessed/2. #defined needs_label/3.

trusts(Position,Class) :- present(head(Word,Position,_)), guessed(Word,Class).
trusts(Position,Class) :- seated(Slot,head(Word,Position,_)), needs_label(Slot,Word,Class).
cost(labels,Price,(Position,Class)) :- trusts(Position,Class), label(Position,Class,Price).
