% Any analysis, however partial: any number of fragments, with any words skipped.
%
% Input
%   extra_fragment_price(Price), no_fragment_price(Price)
% Output
%   fragment(Phrase), extra_fragment(Start)

skippable(Position) :- position(Position).

{ fragment(phrase(Kind,head(Source,From,To),Start,End)) } :-
    phrase(Kind,head(Source,From,To),Start,End), not literal(Source).

% Phrases lie side by side. A single word may also stand where a phrase passes over it, but is used only once.
spanned(Start) :- spanned(Start,End).
:- spanned(Start,End), spanned(Other), Start < Other < End.
:- spanned(Start), 2 { fragment(phrase(Kind,Head,Start,End)) : Kind != word }.
:- fragment(phrase(word,Head,Start,End)), seated(Slot,Head).
:- position(Position), 2 { claimed(Position,Word) }.

begins(Start) :- fragment(phrase(Kind,Head,Start,End)), not attached(Head).
extra_fragment(Start) :- begins(Start), begins(Before), Before < Start.
incomplete :- extra_fragment(Start).
incomplete :- not begins(_).

cost(fragments,Price,Start) :- extra_fragment(Start), extra_fragment_price(Price).
cost(fragments,Price,none) :- not begins(_), no_fragment_price(Price).

% Where a root is named, a complete analysis beats every partial one.
#minimize { 1@1,incomplete : incomplete, root_named }.
