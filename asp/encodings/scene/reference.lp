% Two kinds of word that lean on the scene more than others do.
%
% Input
%   given(Construction,Alias)      this frame is looked for in the scene, and is no part of the meaning

#defined given/2.

% A given frame is what settles "I" and "you", so nothing may contradict it.
presupposed(evoked(Phrase,Alias)) :- built(Phrase,Construction), given(Construction,Alias).
:- presupposed(Site), site(Site,Value), matches(_,Value), not refers(Site,_).
:- presupposed(Site), false(same((Site,_),_)).
:- presupposed(Site), false(same(_,(Site,_))).

% An unknown word could name anything, so it names only what a true relation picks out.
:- site(Site,anything), refers(Site,_), not true(same(Site,_,_,_)).
cost(scene,1,(unknown,Site)) :- site(Site,anything), not refers(Site,_).
