% Without counts most utterances cost the same. These preferences order them, and are no part of the cost.
%
% Input
%   about(Use,Thing)               the thing that the use means
%   listed(Use,Rank)               the entry's place among those of its construction, from 0
%   listed(Slot,Word,Rank)         the literal's place among those of its slot
%   letters(Use,Count)
%   declared(Slot,Rank)            the slot's place in its construction
%   free_order(Construction)

#defined about/2. #defined listed/3. #defined letters/2. #defined declared/2. #defined free_order/1.
#defined displaced/3.

% The utterance is about the top of the meaning: "the dog that barks sleeps", not the other way round.
#minimize { 1@-1,focus : fragment(phrase(_,_,Use,_)), not about(Use,0) }.

% It has few words and constructions.
literal_at(Position,Slot,Word) :- chosen(part(Slot,_,Position,_),_,phrase(_,head(Word,_,_),literal,_)).
#minimize { 1@-2,Use : in_use(Use); 1@-2,Position,Slot : literal_at(Position,Slot,_) }.

% It takes the spellings, inflections and alternatives that are listed first.
#minimize { Rank@-3,Use : in_use(Use), listed(Use,Rank) }.
#minimize { Rank@-3,Position,Slot : literal_at(Position,Slot,Word), listed(Slot,Word,Rank) }.

% Its gaps are near the top, and in the slots that are declared first.
#minimize { 1@-4,Use,Slot : displaced(phrase(_,_,Use,_),Slot,_), not about(Use,0) }.
#minimize { Rank@-5,Use,Slot : displaced(phrase(_,_,Use,_),Slot,_), declared(Slot,Rank) }.

% Free constituents keep the order of their declaration, and repeated ones that of the meaning.
#minimize { 1@-5,Use,Slot,early :
    chosen(found(Construction,_,_,Use,_),Earlier,part(Slot,_,_,_)), free_order(Construction),
    chosen(Earlier,_,part(Before,_,_,_)), declared(Slot,Rank), declared(Before,Higher), Rank < Higher }.
repeat(Position,Thing) :- parent(Child,(_,Slot,Position)), width(Slot,1), about(Child,Thing).
#minimize { 1@-5,Position,early : repeat(Position,Thing), repeat(Position+1,Next), Next < Thing }.

% Its words are short.
#minimize { Count@-6,Use : in_use(Use), letters(Use,Count) }.
