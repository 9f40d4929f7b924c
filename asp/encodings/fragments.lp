% Any analysis, however partial: any number of fragments, with any words skipped, each at a price.
%
% Input
%   skip_price(Position,Price), extra_fragment_price(Price)
%   attached(Head)     a link joins this fragment to another (linked_phrases.lp)
% Output
%   fragment(Phrase), extra_fragment(Start)

#defined skip_price/2. #defined attached/1.

{ fragment(phrase(Kind,head(Source,From,To),Start,End)) } :-
    phrase(Kind,head(Source,From,To),Start,End), not literal(Source).

% Phrases lie side by side. A single word may also stand where a phrase passes over it.
spanned(Start,End) :- fragment(phrase(Kind,_,Start,End)), Kind != word.
spanned(Start) :- spanned(Start,_).
:- spanned(Start,End), spanned(Other), Start < Other, Other < End.
:- spanned(Start), 2 { fragment(phrase(Kind,Head,Start,End)) : Kind != word }.
:- fragment(phrase(word,Head,_,_)), seated(_,Head).

begins(Start) :- fragment(phrase(_,Head,Start,_)), not attached(Head).
extra_fragment(Start) :- begins(Start), begins(Before), Before < Start.
incomplete :- extra_fragment(_).
incomplete :- not begins(_).

cost(skipped,Price,place(Position)) :- skipped(Position), skip_price(Position,Price).
cost(fragments,Price,Start) :- extra_fragment(Start), extra_fragment_price(Price).
cost(fragments,Price,none) :- not begins(_), extra_fragment_price(Price).

% Where a root is named, a complete analysis beats every partial one.
#minimize { 1@1,incomplete : incomplete, root_named }.
