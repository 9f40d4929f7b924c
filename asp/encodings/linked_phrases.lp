% Links among phrases: needed if there are other constructions too, a scene, or constraints that may clash.
% Each link is described as a phrase around its head, so that all the other encodings apply to it.
%
% Input
%   made_by(Option,Construction,Head)
%   holds_word(Option,Slot,Word)

#defined made_by/3. #defined holds_word/3.

% A word has an option for its place exactly if no phrase gives it one.
heads_fragment(Word) :- fragment(phrase(_,head(Word,_,_),_,_)), word(Word,_,_).
has_place(Word) :- taken(Option), places(Option,Word,_).
:- heads_fragment(Word), not has_place(Word).
:- has_place(Word), not heads_fragment(Word).
meant(Word,Start) :- present(head(Word,Start,_)), word(Word,Start,_).
in_use(Position) :- claimed(Position,_).

attached(head(Word,Start,End)) :- taken(Option), joins(Option,_,Word), word(Word,Start,End).
filled(head(Word,Start,End),Role,Option) :- taken(Option), takes_role(Option,Word,Role), word(Word,Start,End).

built(phrase(link(Option),head(Word,Start,End),Start,End),Construction) :-
    taken(Option), made_by(Option,Construction,Word), word(Word,Start,End).
child(Phrase,Slot,phrase(word,head(Word,Start,End),Start,End)) :-
    built(Phrase,_), Phrase = phrase(link(Option),_,_,_), holds_word(Option,Slot,Word), word(Word,Start,End).
