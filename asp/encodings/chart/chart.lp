% The chart: every phrase that the cued constructions could build. Nothing is chosen here,
% so the grounder works it all out. Positions are the gaps between words, counted from 0.
%
% Input
%   word(Word,Start,End)          a lexical entry, a literal or a guess covers these positions
%   passable(Position)            the word here may lie inside a construction without being part of it
%   cut(Position)                 no phrase reaches across it. Only for a chart that is too large whole.
%   kind(Construction,Kind)       constructions of one kind can fill the same slots
%   seat(Slot,Source,Group)       the slot takes a phrase that Source heads, if its kind is in Group
%   in_group(Kind,Group)
%   designated(Slot)              a phrase keeps the head of this slot's filler
%   headless(Construction)        it designates nothing, and heads its own phrase
%   step(Construction,State,Slot,Next,Spacing), final(Construction,State)
%                                 the order automaton. It starts in state 0; Spacing is tight or loose.
% Output
%   way(Item,Earlier,Last)        one way to build an item, from one or two smaller ones
%
% Items
%   phrase(Kind,Head,Start,End)                 a word, or a finished construction
%   part(Slot,Head,Start,End)                   a slot with some filler
%   found(Construction,State,Head,Start,End)    a construction so far
% A Head is head(Source,Start,End): a word, or a construction that designates nothing.
% gaps.lp adds the items that have gaps.

#defined word/3. #defined passable/1. #defined kind/2. #defined seat/3. #defined in_group/2.
#defined cut/1. #defined designated/1. #defined headless/1. #defined step/5. #defined final/2.

follows(tight,Position,Position) :- Position = 0..Length, length(Length), not cut(Position).
follows(loose,Position,Position) :- follows(tight,Position,Position).
follows(loose,From,To+1) :- follows(loose,From,To), passable(To), not cut(To+1).

phrase(word,head(Word,Start,End),Start,End) :- word(Word,Start,End).

% What a construction could take next, and where. With this worked out first, the grounder has only
% pairs to join, which it does several times faster.
awaits(found(Construction,State,Head,Start,End),Slot,Next,Resume) :-
    found(Construction,State,Head,Start,End), step(Construction,State,Slot,Next,Spacing),
    follows(Spacing,End,Resume).

% Only a designated slot remembers its filler's head. The others forget it, which keeps the chart small.
way(part(Slot,head(Source,From,To),Start,End), nothing, phrase(Kind,head(Source,From,To),Start,End)) :-
    phrase(Kind,head(Source,From,To),Start,End), seat(Slot,Source,Group), in_group(Kind,Group), designated(Slot).
way(part(Slot,none,Start,End), nothing, phrase(Kind,head(Source,From,To),Start,End)) :-
    phrase(Kind,head(Source,From,To),Start,End), seat(Slot,Source,Group), in_group(Kind,Group), not designated(Slot).

% A construction grows by one part at a time, so one of any length is no dearer than one of two.
way(found(Construction,Next,Head,Start,End), nothing, part(Slot,Head,Start,End)) :-
    part(Slot,Head,Start,End), step(Construction,0,Slot,Next,Spacing).
way(found(Construction,Next,Head,Start,End),
    found(Construction,State,Head,Start,Middle), part(Slot,none,Resume,End)) :-
    awaits(found(Construction,State,Head,Start,Middle),Slot,Next,Resume), part(Slot,none,Resume,End).
way(found(Construction,Next,Head,Start,End),
    found(Construction,State,none,Start,Middle), part(Slot,Head,Resume,End)) :-
    awaits(found(Construction,State,none,Start,Middle),Slot,Next,Resume), part(Slot,Head,Resume,End),
    designated(Slot).

% Keeping the head is how two constructions share a word: YOU-THROW takes THROW-BALL as its THROW.
way(phrase(Kind,Head,Start,End), nothing, found(Construction,State,Head,Start,End)) :-
    found(Construction,State,Head,Start,End), final(Construction,State), kind(Construction,Kind),
    Head = head(_,_,_).
way(phrase(Kind,head(Construction,Start,End),Start,End), nothing, found(Construction,State,none,Start,End)) :-
    found(Construction,State,none,Start,End), final(Construction,State), kind(Construction,Kind),
    headless(Construction).

% Here and in other files, a variable is quicker than `_`, for which the grounder adds a rule.
part(Slot,Head,Start,End) :- way(part(Slot,Head,Start,End),Earlier,Last).
found(Construction,State,Head,Start,End) :- way(found(Construction,State,Head,Start,End),Earlier,Last).
phrase(Kind,Head,Start,End) :- way(phrase(Kind,Head,Start,End),Earlier,Last).
