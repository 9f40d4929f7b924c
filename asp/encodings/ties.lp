% Without counts most utterances cost the same. Of those, prefer one that is short and that takes the
% spellings, inflections and alternatives which the grammar lists first. This is no part of the cost.
%
% Input
%   listed(Use,Rank)               the entry's place among those of its construction, from 0
%   listed(Slot,Word,Rank)         the literal's place among those of its slot
%   about(Use,Thing)

#defined listed/3.

#minimize { 1+Rank@-1,Use : in_use(Use), listed(Use,Rank) }.
#minimize { 1+Rank@-1,Where,Count :
    chosen(part(Slot,_,_,Count),_,phrase(_,head(Word,Where,_),literal,_)), listed(Slot,Word,Rank) }.

% The fillers of a repeated slot keep the order that the meaning gives them.
repeat(Use,Count,Thing) :- parent(Child,(Use,_,repeats(Count))), Count > 0, about(Child,Thing).
#minimize { 1@-1,Use,Count,swapped : repeat(Use,Count,Thing), repeat(Use,Count+1,Next), Next < Thing }.
