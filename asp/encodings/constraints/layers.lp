% Which constraints bind which phrases. A construction's constraints come in layers:
% those of one layer apply, or are waived, together.
%
% Input
%   entry(Word,Construction)           the lexical construction behind a word
%   layer(Construction,Layer)
%   needs(Layer,Slot)                  the layer applies only if this slot is filled
%   each(Layer,Slot)                   ... and then once for each filler of this repeated slot
%   holds_unless(Layer,Rule)           the layer is this one rule, which can be broken (violations.lp)
%   fills(Layer,Slot,Role)             like fills/2, while the layer applies
% Output
%   built(Phrase,Construction), child(Phrase,Slot,Child), applies(Phrase,Layer,Occurrence)

#defined entry/2. #defined layer/2. #defined needs/2. #defined each/2. #defined holds_unless/2.
#defined fills/3. #defined broken/2.

% The chart forgets which phrase an item belongs to, so find that again.
within(Phrase,Found) :- chosen(Phrase,nothing,Found), Phrase = phrase(_,_,_,_).
within(Phrase,Earlier) :- within(Phrase,Found), chosen(Found,Earlier,Part), Earlier != nothing.
child(Phrase,Slot,Child) :-
    within(Phrase,Found), chosen(Found,Earlier,Part), Part = part(Slot,_,_,_), chosen(Part,nothing,Child).
built(Phrase,Construction) :- chosen(Phrase,nothing,found(Construction,State,Head,Start,End)).
built(phrase(word,Head,Start,End),Construction) :-
    present(Head), Head = head(Word,Start,End), entry(Word,Construction).

due(Phrase,Layer,once) :-
    built(Phrase,Construction), layer(Construction,Layer), not each(Layer,_),
    child(Phrase,Slot,_) : needs(Layer,Slot).
due(Phrase,Layer,Child) :-
    child(Phrase,Repeated,Child), each(Layer,Repeated), child(Phrase,Slot,_) : needs(Layer,Slot).
applies(Phrase,Layer,Occurrence) :-
    due(Phrase,Layer,Occurrence), not broken(Phrase,Rule) : holds_unless(Layer,Rule).

filled(Head,Role,Phrase) :-
    applies(Phrase,Layer,_), fills(Layer,Slot,Role), child(Phrase,Slot,phrase(_,Head,_,_)).
